// The lesson being made. It is kept in this browser, the same in all its tabs, until it is saved as a file.
/** @import { Lesson, Scene, Step } from "#wire" */
import { config } from "#edit/base/config.js";
import * as storage from "#edit/base/storage.js";

/** @typedef {Pick<Lesson, "version" | "title" | "notation"> & { steps: Step[] }} Draft */

const KEY = "lesson draft";
const VERSION = 2;
const MOST_UNDO = 30;

/** @returns {Draft} */
export function emptyDraft() {
  return { version: VERSION, title: "My lesson", notation: "mixed", steps: [] };
}

export function blankClick() {
  return { text: "", scene: null, show: null, play: false, keep_points: false };
}

/**
 * @param {Scene} scene
 * @returns {Step}
 */
export function blankStep(scene) {
  const words = { id: "", title: "", reference: "", notes: "", markup: true };
  return { ...blankClick(), ...words, scene, then: [], question: null, task: null };
}

/**
 * Version 1 had plain words, and always showed the whole lab.
 * @param {Draft} kept
 * @returns {Draft}
 */
function upToDate(kept) {
  if (kept.version >= VERSION) return kept;
  const steps = kept.steps.map((step) => ({
    ...blankStep(step.scene),
    ...step,
    markup: false,
    question: step.question && { ...blankClick(), ...step.question },
  }));
  return { ...kept, version: VERSION, steps };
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
    return JSON.stringify({ ...draft.lesson, steps });
  },
};
