// A place in a lesson, and the scene and parts that are on show there.
/** @import { Click, OpenLesson, Scene, Staging, Step } from "#wire" */
/** @import { State } from "#edit/state/store.js" */
/** @import { Desk } from "#edit/learn/work.js" */
import { attemptAt, isOver } from "#edit/learn/work.js";
import { clamp, known } from "#show/values.js";

/**
 * @typedef {object} Walk
 * @property {OpenLesson} lesson
 * @property {OpenLesson | null} written The lesson before it was given a student's own numbers.
 * @property {Desk} desk Whose work is in hand.
 * @property {string | null} name A shipped lesson's.
 * @property {State | null} own The state to return to.
 * @property {number} index Of the step.
 * @property {number} screen Of that step.
 * @property {Record<string, Scene>} edited The user's versions of the lesson's scenes, by `sceneKey`.
 * @property {Record<string, Partial<Scene>>} brought The room's points, for the scenes that keep them.
 * @property {Record<string, number>} [hinted] How many hints are open, by the step's id.
 * @property {string | null} fileScene The scene in whose place they last opened a file.
 */

/** @param {Walk} walk */
export function stepOf({ lesson, index }) {
  return lesson.steps[index];
}

/** @param {Walk} walk */
export function screenOf({ lesson, index, screen }) {
  return lesson.screens[index][screen];
}

/**
 * The step's task, if its answer is the scene itself.
 * @param {Step} step
 */
export function goalOf({ task }) {
  return task && "goal" in task ? task : null;
}

/** @param {Walk} walk */
export function attemptOf(walk) {
  return attemptAt(walk, stepOf(walk));
}

/** @param {Walk} walk */
export function isAsking(walk) {
  return stepOf(walk).task !== null && !isOver(attemptOf(walk));
}

/**
 * Screens that have the same key show the same scene.
 * @param {Walk} walk
 */
export function sceneKey(walk) {
  return `${walk.index} ${screenOf(walk).part} ${isAsking(walk)}`;
}

/**
 * The step, click or answer whose scene is on show.
 * @param {Walk} walk
 * @returns {Click}
 */
export function ownerOf(walk) {
  const step = stepOf(walk);
  return known([step, ...step.then, step.question][screenOf(walk).part]);
}

/**
 * As the lesson has it, with what the student has made of a task and what that has revealed.
 * @param {Walk} walk
 * @returns {Scene}
 */
export function sceneOf(walk) {
  const written = known(ownerOf(walk).scene);
  const { task } = stepOf(walk);
  if (!task) return written;
  const attempt = attemptOf(walk);
  const made = goalOf(stepOf(walk)) ? attempt.answer : null;
  const scene = {
    ...written,
    points: made?.points ?? written.points,
    knobs: { ...written.knobs, ...made?.knobs },
  };
  if (!isOver(attempt)) return scene;
  if ((attempt.shows_answer || attempt.answer === null) && task.reveal.scene) return task.reveal.scene;
  return { ...scene, knobs: { ...scene.knobs, ...task.reveal.knobs }, step: task.reveal.step ?? scene.step };
}

/**
 * The scene before the user's edits on this screen, which is as far back as Undo goes.
 * @param {Walk} walk
 * @returns {Scene}
 */
export function startOf(walk) {
  return { ...sceneOf(walk), ...walk.brought[sceneKey(walk)] };
}

/**
 * @param {Walk} walk
 * @returns {Staging}
 */
export function stagingOf(walk) {
  const { staging, solved } = screenOf(walk);
  if (!solved) return staging;
  const attempt = attemptOf(walk);
  if (isOver(attempt)) return { ...solved, given: attempt.marked?.given ?? {} };
  const drawn =
    stepOf(walk).task?.kind === "pick" ? attempt.answer && { picked: attempt.answer } : attempt.marked?.drawn;
  return drawn ? { ...staging, drawn } : staging;
}

/**
 * A number is a place in the lesson as it was first numbered, if it says how that was.
 * @param {OpenLesson} lesson
 * @param {string} address A step's id, or its number.
 * @returns {number} Below 0 if there is no such step.
 */
export function indexOf({ steps, numbered }, address) {
  const number = /^-?\d+$/.test(address) ? Number(address) : null;
  const id = number === null ? address : numbered[number - 1];
  const index = steps.findIndex((step) => step.id === id);
  return index >= 0 || number === null ? index : clamp(number - 1, 0, steps.length - 1);
}
