// Hands a file to the browser to save.
import { element } from "#show/dom.js";

const KEEP_FILE_MS = 60000;

/**
 * @param {string} name
 * @param {Blob} content
 */
export function download(name, content) {
  const href = URL.createObjectURL(content);
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEEP_FILE_MS);
}

/**
 * @param {string} words
 * @param {string} ending
 */
export function fileName(words, ending) {
  const stem = words.match(/[\p{L}\p{M}\p{N}]+/gu)?.join("-") ?? "lesson";
  return `${[...stem].slice(0, 80).join("")}.${ending}`;
}
