// What the parts of the page tell each other. Listeners run in the order in which they were added.
/** @import { Camera, Frame, Scene, View } from "#wire" */

/**
 * @typedef {object} Events
 * @property {[]} look The theme or the type size has changed.
 * @property {[]} view A new view is on show.
 * @property {[{ view: View, scene: Scene, frame: Frame }]} drawn
 * @property {[]} rested The picture is still, and matches the scene.
 * @property {[number]} step The player has stopped at this frame, or at −1 for the last.
 * @property {[Camera]} camera The user has turned a 3-D view.
 * @property {[Scene]} scene The store has changed.
 * @property {[string]} dialog The dialog with this id has opened.
 * @property {[]} walked The lesson on show, or its screen, has changed.
 * @property {[boolean]} worked A student's answer has changed. True if it has been checked.
 * @property {[]} file A scene or a table has been opened from a file.
 * @property {[string]} lesson-file An opened file, with this text, is a lesson.
 * @property {[string]} pasted-address This address of a playground has been pasted into the page.
 */

/** @type {Map<keyof Events, Function[]>} */
const listeners = new Map();

/**
 * @template {keyof Events} Name
 * @param {Name} name
 * @param {(...detail: Events[Name]) => unknown} listener
 */
export function on(name, listener) {
  listeners.set(name, [...(listeners.get(name) ?? []), listener]);
}

/**
 * @template {keyof Events} Name
 * @param {Name} name
 * @param {Events[Name]} detail
 */
export function emit(name, ...detail) {
  for (const listener of listeners.get(name) ?? []) listener(...detail);
}
