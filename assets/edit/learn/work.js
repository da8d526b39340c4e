// One student's answers to the set that is open. Each is tied to the question that it answers.
/** @import { Asked, Attempt, OpenLesson, Resumed, Step, Work } from "#wire" */
/** @import { Shelf } from "#edit/learn/shelf.js" */
import { enrolled, olderAnswers, putOn, worksOn } from "#edit/learn/shelf.js";
import { python } from "#edit/state/python.js";
import { emit } from "#show/events.js";

/**
 * A shelf, with the `place` on it of the work in hand. The `changed` steps had another question
 * when they were answered.
 * @typedef {Shelf & { place: number, changed: readonly string[] }} Desk
 *
 * @typedef {{ lesson: OpenLesson, desk: Desk }} Sitting
 */

/**
 * @param {OpenLesson} lesson
 * @returns {Work}
 */
function blankWork({ key, title, tasks, revision }) {
  return { key, title, tasks, revision, answers: [], set_aside: [] };
}

/**
 * Python is not needed for the numbers as written, and work that was marked by this very set.
 * A site can then show the lesson before its Python has started.
 * @param {OpenLesson} written
 * @param {readonly Work[]} kept
 * @returns {Resumed | null}
 */
function resumedAsItWas(written, kept) {
  if (!kept.length) return { lesson: written, work: blankWork(written), place: null, changed: [] };
  const place = kept.findIndex((work) => work.revision === written.revision);
  const work = kept[place];
  if (!work || work.set_aside.length || work.answers.some((attempt) => attempt.older_id)) return null;
  return { lesson: written, work, place, changed: [] };
}

/**
 * Finds this student's work on the set, and their own numbers.
 * @param {OpenLesson} written
 * @param {Shelf} shelf
 * @param {{ carried?: readonly Attempt[], checks_all?: boolean }} extras
 * @returns {Promise<Sitting>}
 */
export async function takeUpWork(written, shelf, extras = {}) {
  if (!written.tasks.length) return { lesson: written, desk: { ...shelf, place: 0, changed: [] } };
  const kept = worksOn(shelf);
  const older = shelf.isPreview || enrolled ? {} : olderAnswers(shelf.student.id);
  const mayHaveOlder = !kept.length && Object.keys(older).length > 0;
  const needsPython = shelf.student.id || mayHaveOlder || Object.keys(extras).length;
  const resumed =
    (needsPython ? null : resumedAsItWas(written, kept)) ??
    (await python.work({ lesson: written, student: shelf.student.id, kept, older, ...extras }));
  // An answer that was given while Python worked must not be written over.
  if (JSON.stringify(worksOn(shelf)) !== JSON.stringify(kept)) return takeUpWork(written, shelf, extras);
  const place = resumed.place ?? kept.length;
  putOn(shelf, kept.toSpliced(place, 1, resumed.work));
  return { lesson: resumed.lesson, desk: { ...shelf, place, changed: resumed.changed } };
}

/** @param {Sitting} sitting */
export function workOf({ lesson, desk }) {
  return worksOn(desk)[desk.place] ?? blankWork(lesson);
}

/**
 * @param {Sitting} sitting
 * @param {Partial<Work>} changes
 */
function changeWork(sitting, changes) {
  const { desk } = sitting;
  putOn(desk, worksOn(desk).toSpliced(desk.place, 1, { ...workOf(sitting), ...changes }));
}

/**
 * @param {Attempt} attempt
 * @param {Asked} asked
 */
function isFor(attempt, asked) {
  return attempt.step === asked.step && attempt.question === asked.question;
}

/**
 * @param {Sitting} sitting
 * @param {Step} step
 * @returns {Attempt}
 */
export function attemptAt(sitting, { id }) {
  const asked = sitting.lesson.questions[id];
  const kept = asked && workOf(sitting).answers.find((attempt) => isFor(attempt, asked));
  return kept ?? { ...asked, answer: null, earlier: [], gave_up: false };
}

/**
 * The earlier tries stay, and so does having given up.
 * @param {Sitting} sitting
 * @param {Step} step
 * @param {Pick<Attempt, "answer"> & Partial<Attempt>} latest
 */
export function keepAttempt(sitting, step, latest) {
  const asked = sitting.lesson.questions[step.id];
  const { earlier, gave_up } = attemptAt(sitting, step);
  const others = workOf(sitting).answers.filter((attempt) => !isFor(attempt, asked));
  changeWork(sitting, { answers: [...others, { ...asked, earlier, gave_up, ...latest }] });
  emit("worked", Boolean(latest.marked));
}

/** @param {Sitting} sitting An answer that has been seen cannot be unseen. */
export function clearAnswers(sitting) {
  for (const step of sitting.lesson.steps) {
    if (step.task && wasTried(attemptAt(sitting, step))) keepAttempt(sitting, step, { answer: null });
  }
}

/** @param {Sitting} sitting Once its answers have gone to another desk. */
export function forgetWork(sitting) {
  changeWork(sitting, { answers: [], set_aside: [] });
}

/** @param {Attempt} attempt */
export function wasTried({ answer, earlier, gave_up, marked }) {
  return answer !== null || earlier.length > 0 || gave_up || Boolean(marked);
}

/** @param {Attempt} attempt */
export function isOver({ marked, shows_answer }) {
  return Boolean(marked?.right || shows_answer);
}

/** @param {Attempt} attempt */
export function hasMark({ marked, gave_up }) {
  return Boolean(marked?.right) && !gave_up;
}

/**
 * @param {Sitting} sitting
 * @param {Step} step
 */
export function hasChangedSinceAnswered(sitting, step) {
  return sitting.desk.changed.includes(step.id) && !wasTried(attemptAt(sitting, step));
}
