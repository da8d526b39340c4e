// Small helpers that need no DOM.

/**
 * @param {number} value
 * @param {number} low
 * @param {number} high
 */
export function clamp(value, low, high) {
  return Math.min(Math.max(value, low), high);
}

/**
 * For a value that the order of events guarantees, such as the scales once a point is dragged.
 * @template T
 * @param {T | null | undefined} value
 * @returns {T}
 */
export function known(value) {
  if (value === null || value === undefined) throw new Error("A value was used before it was there.");
  return value;
}

/** @param {unknown} error */
export function reasonOf(error) {
  return error instanceof Error ? error.message : String(error);
}

/** @param {number} milliseconds */
export function sleep(milliseconds) {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}

/**
 * @param {number} howMany
 * @param {string} noun
 */
export function count(howMany, noun) {
  return `${howMany} ${noun}${howMany === 1 ? "" : "s"}`;
}
