// The answers that the build has made. playground/_site/prepared.py says which.
/** @import { Prepared, PreparedAnswer } from "#wire" */
/** @import { Answer, Body } from "#edit/state/python.js" */
import { download } from "#site/downloads.js";

/**
 * Whether two values would be the same JSON, in whatever order their keys are.
 * @param {any} one
 * @param {any} other
 * @returns {boolean}
 */
function isSame(one, other) {
  if (!(one instanceof Object && other instanceof Object)) return one === other;
  return Object.keys({ ...one, ...other }).every((key) => isSame(one[key], other[key]));
}

/**
 * @param {unknown} value
 * @returns {Answer}
 */
export function answerOf(value, refused = false) {
  return { refused, chunks: [new TextEncoder().encode(JSON.stringify(value))] };
}

/** @param {readonly Prepared[]} first */
export function createPrepared(first) {
  const known = [...first];
  const opened = new Set();

  /**
   * Null if the build has not answered this request.
   * @param {string} path
   * @param {Body} body
   */
  return async function prepared(path, body) {
    const found = known.find((entry) => entry.path === path && isSame(entry.body, body));
    if (!found) return null;
    const { content } = found;
    /** @type {PreparedAnswer} */
    const { answer, next } =
      "answer" in content ? content : JSON.parse(await (await download(content)).text());
    if (!opened.has(found)) known.push(...next);
    opened.add(found);
    return answerOf(answer);
  };
}
