// The lesson being made. It is kept in this browser, the same in all its tabs, until it is saved as a file.
/** @import { Lesson, NumberTask, Quantity, Scene, Step } from "#wire" */
/** @import { Issued } from "#edit/author/saving.js" */
import { config } from "#edit/base/config.js";
import { isOwnTable } from "#edit/base/kept-tables.js";
import * as storage from "#edit/base/storage.js";

/**
 * @typedef {Pick<Lesson, "version" | "key" | "title" | "notation"> & Partial<Pick<Lesson, "reading" | "about" | "cover">>
 *   & { steps: Step[], issued?: Issued | null }} Draft
 */

const KEY = "lesson draft";
const VERSION = 3;
const MOST_UNDO = 30;

/** @returns {Draft} */
export function emptyDraft() {
  return { version: VERSION, key: freshId("set"), title: "My lesson", notation: "mixed", steps: [] };
}

/**
 * Why a lesson cannot hold this scene, if it cannot.
 * @param {Scene} scene
 */
export function faultOfScene({ table }) {
  if (!isOwnTable(table)) return "";
  const cells = table.labels.length * table.columns.length;
  if (cells <= config.limits.lesson_cells) return "";
  const [has, most] = [cells, config.limits.lesson_cells].map((count) => count.toLocaleString("en"));
  const advice = "Open fewer rows, or save the scene file from Share and hand that out.";
  return `This scene’s table has ${has} cells, and one in a lesson may have ${most}. ${advice}`;
}

export function blankClick() {
  return { text: "", scene: null, show: null, play: false, keep_points: false };
}

/** An id that will last, however the steps are moved. */
export function freshId(stem = "s") {
  const [random] = crypto.getRandomValues(new Uint32Array(1));
  return `${stem.slice(0, 40)}-${random.toString(36).padStart(5, "0").slice(-5)}`;
}

/**
 * @param {Scene} scene
 * @returns {Step}
 */
export function blankStep(scene, id = freshId()) {
  const words = { id, key: id, title: "", reference: "", notes: "", notebook: "", markup: true };
  return { ...blankClick(), ...words, aside: false, minutes: 0, scene, then: [], question: null, task: null };
}

/**
 * @param {readonly string[]} names
 * @returns {NumberTask}
 */
export function taskAskingFor(names) {
  return {
    kind: "number",
    ask: names.map((name) => ({ name, times: 1, plus: 0, knobs: {}, step: null })),
    labels: [],
    within: null,
    direction: false,
    draw: "",
    slips: [],
    vary: null,
    hints: [],
    reveal: { text: "", show: null, scene: null, knobs: {}, step: null },
  };
}

/** @param {Quantity} quantity */
export function isPlain({ times, plus, knobs, step }) {
  return times === 1 && plus === 0 && step === null && !Object.keys(knobs).length;
}

/**
 * Version 1 had plain words, and always showed the whole lab.
 * @param {any} step
 * @returns {Step}
 */
function fromVersion1(step) {
  const question = step.question && { ...blankClick(), ...step.question };
  return { ...blankStep(step.scene, ""), ...step, markup: false, question };
}

/**
 * In version 2 a step's id was its key, and a task that the editor had made held only its names,
 * its tolerance and its variation.
 * @param {any} step
 * @returns {Step}
 */
function fromVersion2(step) {
  let { task } = step;
  if (task && !task.reveal) task = { ...taskAskingFor(task.ask), within: task.within, vary: task.vary };
  if (task?.vary) task = { ...task, vary: { ...task.vary, units: [1, 1] } };
  return { ...step, key: step.id, task };
}

/**
 * @param {Draft} kept
 * @returns {Draft}
 */
function upToDate(kept) {
  let { steps } = kept;
  if (kept.version < 2) steps = steps.map(fromVersion1);
  if (kept.version < 3) steps = steps.map(fromVersion2);
  return { ...kept, version: VERSION, key: kept.key ?? "", steps };
}

/** @type {Draft[]} */
const past = [];

export const draft = {
  lesson: emptyDraft(),
  /** Whether the browser has refused to keep it. */
  isUnstored: false,

  get canUndo() {
    return past.length > 0;
  },

  load() {
    if (!draft.isUnstored) draft.lesson = upToDate(storage.read("localStorage", KEY) ?? emptyDraft());
  },

  keep() {
    draft.isUnstored = !storage.write("localStorage", KEY, draft.lesson);
  },

  /** Call it before a change that Undo should take back. Scenes never change, so they are shared. */
  mark() {
    const steps = draft.lesson.steps.map((step) => ({
      ...step,
      then: step.then.map((click) => ({ ...click })),
      question: step.question && { ...step.question },
      task: step.task && { ...step.task },
    }));
    past.push({ ...draft.lesson, steps });
    if (past.length > MOST_UNDO) past.shift();
  },

  undo() {
    draft.lesson = past.pop() ?? draft.lesson;
  },

  /** @param {() => void} listener Called once another tab's change has been loaded. */
  onChangeElsewhere(listener) {
    addEventListener("storage", ({ key }) => {
      if (key !== KEY) return;
      draft.load();
      // Undoing here would take away what was made there.
      past.length = 0;
      listener();
    });
  },

  /** Why the draft would not open as a lesson, if it would not. */
  fault() {
    const { steps } = draft.lesson;
    const spare = steps.length - config.limits.steps;
    if (spare > 0) return `A lesson may have ${config.limits.steps} steps. Delete ${spare} first.`;
    const unasked = steps.findIndex(
      ({ question }) => question && !question.text && (question.answer || question.scene),
    );
    return unasked < 0
      ? ""
      : `Step ${unasked + 1} has an answer but no question. Write one, or remove the question.`;
  },

  /** A question that is wholly blank is left out. */
  text() {
    const steps = draft.lesson.steps.map((step) => ({
      ...step,
      question: step.question?.text ? step.question : null,
    }));
    return JSON.stringify({ ...draft.lesson, steps, issued: undefined });
  },
};
