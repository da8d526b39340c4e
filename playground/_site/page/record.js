// A student's work as the 4,096 characters that a course system keeps.
/** @import { Attempt } from "#wire" */

/**
 * @typedef {object} Kept
 * @property {Record<string, readonly Attempt[]>} answers By the lesson's place in the package.
 * @property {Record<string, unknown>} progress Through the course.
 *
 * An attempt: step, key (0 if it is the step), words, question, state, answer, and any tolerance.
 * @typedef {[string, string | 0, string, string, string, unknown, Attempt["within"]?]} Row
 */

const VERSION = "1";
const MOST_CHARACTERS = 4096;
// A state has a letter for each of these that holds.
const CHECKED = "c";
const RIGHT = "r";
const GAVE_UP = "g";
const SHOWN = "s";

/**
 * @param {Attempt} attempt
 * @returns {Row}
 */
function rowOf({ step, key, words, question, answer, within, marked, gave_up, shows_answer }) {
  const letters = [marked && CHECKED, marked?.right && RIGHT, gave_up && GAVE_UP, shows_answer && SHOWN];
  /** @type {Row} */
  const row = [
    step,
    key === step ? 0 : key,
    key ? "" : words,
    question,
    letters.filter(Boolean).join(""),
    answer,
  ];
  if (within !== undefined) row.push(within);
  return row;
}

/**
 * @param {Row} row
 * @returns {Attempt}
 */
function attemptOf([step, key, words, question, state, answer, within]) {
  const marked = { right: state.includes(RIGHT), text: "", drawn: {}, wrong_boxes: [] };
  return {
    step,
    key: key === 0 ? step : key,
    words,
    question,
    answer,
    within,
    earlier: [],
    gave_up: state.includes(GAVE_UP),
    shows_answer: state.includes(SHOWN),
    marked: state.includes(CHECKED) ? marked : undefined,
  };
}

/**
 * @param {Blob} content
 * @param {CompressionStream | DecompressionStream} through
 */
function piped(content, through) {
  return new Response(content.stream().pipeThrough(through));
}

/** @param {unknown} value */
async function packed(value) {
  const deflated = await piped(
    new Blob([JSON.stringify(value)]),
    new CompressionStream("deflate"),
  ).arrayBuffer();
  return VERSION + btoa(Array.from(new Uint8Array(deflated), (byte) => String.fromCharCode(byte)).join(""));
}

/**
 * If it will not fit, the longest answers are left out, and their marks stay.
 * @param {Kept} kept
 */
export async function toRecord({ answers, progress }) {
  const rows = Object.entries(answers).map(([place, attempts]) => ({ place, rows: attempts.map(rowOf) }));
  /** @param {Row} row */
  const size = (row) => JSON.stringify(row[5]).length;
  const longestLast = rows.flatMap((lesson) => lesson.rows).sort((one, other) => size(one) - size(other));
  for (;;) {
    const record = await packed([rows, progress]);
    const longest = longestLast.pop();
    if (record.length <= MOST_CHARACTERS || !longest) return record;
    longest[5] = null;
  }
}

/**
 * It rejects if the record is damaged, or is a newer package's.
 * @param {string} record
 * @returns {Promise<Kept>}
 */
export async function fromRecord(record) {
  if (!record) return { answers: {}, progress: {} };
  if (!record.startsWith(VERSION)) throw new Error("This record has another format.");
  const bytes = Uint8Array.from(atob(record.slice(VERSION.length)), (letter) => letter.charCodeAt(0));
  /** @type {[{ place: string, rows: Row[] }[], Kept["progress"]]} */
  const [lessons, progress] = await piped(new Blob([bytes]), new DecompressionStream("deflate")).json();
  return {
    answers: Object.fromEntries(lessons.map(({ place, rows }) => [place, rows.map(attemptOf)])),
    progress,
  };
}
