// Numbers as people type them and read them, in any box on the page.

const PLAIN = /^[-+]?(\d+[.,]?\d*|[.,]\d+)(e[-+]?\d+)?$/i;
const MAYBE_THOUSANDS = /^[-+]?[1-9]\d{0,2},\d{3}$/;

/**
 * @param {string} typed
 * @param {number} largest
 * @returns {{ value: number } | { fault: string }}
 */
export function readNumber(typed, largest) {
  const text = typed.trim().replace(/[−–]/g, "-");
  if (!PLAIN.test(text)) return { fault: "Type a number, such as −1.5." };
  const decimal = text.replace(",", ".");
  if (MAYBE_THOUSANDS.test(text)) {
    return { fault: `That could be ${text.replace(",", "")} or ${decimal}. Type one of those.` };
  }
  const value = Number(decimal) + 0;
  return Math.abs(value) <= largest ? { value } : { fault: `The limit is ±${written(largest)}.` };
}

/**
 * Four significant digits, but no zeros in place of whole digits.
 * @param {number} value
 */
export function written(value) {
  const size = Math.abs(value);
  const rounded = Number(size >= 1000 && size < 1e6 ? value.toFixed(0) : value.toPrecision(4));
  const isLong = size >= 1e6 || (size > 0 && size < 1e-4);
  return (isLong ? rounded.toExponential().replace("+", "") : String(rounded)).replaceAll("-", "−");
}
