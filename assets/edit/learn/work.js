// A student's answers. They stay in this browser, for each set of exercises and each id.
/** @import { Lesson, Marked, Step } from "#wire" */
import * as storage from "#edit/base/storage.js";

/**
 * @typedef {object} Attempt
 * @property {any} answer As it was typed or made. Its shape follows the task's kind.
 * @property {Marked} [marked] What Python said of it, once it was checked.
 * @property {boolean} [gave_up]
 * @property {boolean} [has_seen] They gave up once, and may since have started the task again.
 */

/**
 * What the browser has refused to keep.
 * @type {Map<string, Record<string, Attempt>>}
 */
const unstored = new Map();

/** @param {Lesson} lesson */
function keyOf({ fingerprint, student = "" }) {
  return `work ${fingerprint} ${student}`;
}

/**
 * @param {Lesson} lesson
 * @param {Record<string, Attempt>} attempts
 */
function keep(lesson, attempts) {
  if (storage.write("localStorage", keyOf(lesson), attempts)) unstored.delete(keyOf(lesson));
  else unstored.set(keyOf(lesson), attempts);
}

/**
 * @param {Lesson} lesson
 * @returns {Record<string, Attempt>}
 */
export function attemptsAt(lesson) {
  return unstored.get(keyOf(lesson)) ?? storage.read("localStorage", keyOf(lesson)) ?? {};
}

/**
 * @param {Lesson} lesson
 * @param {Step} step
 * @returns {Attempt}
 */
export function attemptAt(lesson, { id }) {
  const attempts = attemptsAt(lesson);
  return Object.hasOwn(attempts, id) ? attempts[id] : { answer: null };
}

/**
 * @param {Lesson} lesson
 * @param {Step} step
 * @param {Attempt} attempt
 */
export function keepAttempt(lesson, step, attempt) {
  const has_seen = Boolean(attempt.gave_up || attemptAt(lesson, step).has_seen);
  keep(lesson, { ...attemptsAt(lesson), [step.id]: { ...attempt, has_seen } });
}

/** @param {Lesson} lesson */
export function forgetAttempts(lesson) {
  keep(lesson, {});
}

/** @param {Attempt} attempt */
export function isOver({ marked, gave_up }) {
  return Boolean(marked?.right || gave_up);
}
