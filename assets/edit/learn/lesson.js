// Walking through a lesson. The user's own scene and its history wait until they leave.
/** @import { Lesson, Scene } from "#wire" */
/** @import { State } from "#edit/state/store.js" */
/** @import { Walk } from "#edit/learn/walk.js" */
import { config } from "#edit/base/config.js";
import { closeDialogs } from "#edit/base/dialogs.js";
import { messages } from "#edit/base/messages.js";
import { currentScene, store, sync } from "#edit/state/model.js";
import { explain, python } from "#edit/state/python.js";
import * as storage from "#edit/base/storage.js";
import { snapshot } from "#edit/state/store.js";
import { indexOf, ownerOf, sceneKey, sceneOf, screenOf, stagingOf } from "#edit/learn/walk.js";
import { addCommands } from "#show/commands.js";
import { emit, on } from "#show/events.js";
import { look } from "#show/look.js";
import { player } from "#show/player.js";

/** @typedef {{ name?: string | null, step?: string, student?: string }} Way How a lesson is entered. */

/** @type {Walk | null} */
export let walk = null;
/**
 * A step that is to play once it is shown, unless it has been edited by then.
 * @type {Scene | null}
 */
let sceneToPlay = null;

function remember() {
  const own = walk?.own && { ...walk.own, past: [], future: [] };
  storage.keepInTab("lesson", walk && { ...walk, own });
  emit("walked");
}

/**
 * @param {Walk} walk
 * @param {string} notation
 */
export function showScene(walk, notation = currentScene().notation) {
  const original = { ...sceneOf(walk), notation };
  const ownVersion = walk.edited[sceneKey(walk)];
  const scene = { ...(ownVersion ?? original), notation };
  const plays = screenOf(walk).play && !look.calm.matches && (!ownVersion || ownerOf(walk).keep_points);
  if (plays) scene.step = 0;
  else if (screenOf(walk).play && walk.screen !== screenOf(walk).part) scene.step = -1;
  const past = ownVersion ? [{ scene: original, untouched: false, opening: 0 }] : [];
  store.restore({ scene, untouched: false, past, future: [], staging: stagingOf(walk) });
  sceneToPlay = plays ? scene : null;
  remember();
}

/**
 * Other parts of the scene that is already there.
 * @param {Walk} walk
 * @param {boolean} backwards
 */
function showParts(walk, backwards) {
  player.pause();
  const { play } = screenOf(walk);
  const scene = { ...currentScene() };
  if (play) scene.step = look.calm.matches ? -1 : 0;
  else if (backwards) scene.step = sceneOf(walk).step;
  store.update((state) => ({ ...state, scene, staging: stagingOf(walk) }));
  sceneToPlay = play && !look.calm.matches ? scene : null;
  remember();
}

/** @param {Walk} walk */
function noteEdits(walk) {
  delete walk.edited[sceneKey(walk)];
  if (store.state.past.length) walk.edited[sceneKey(walk)] = currentScene();
}

function playIfAsked() {
  if (sceneToPlay && store.scene === sceneToPlay) player.play();
  sceneToPlay = null;
}

/**
 * Until the room has drawn two classes, the lesson's own points will do better.
 * @param {Walk} walk
 */
function carryPoints(walk) {
  const { points, classes, axes, window, home, scaling } = currentScene();
  if (new Set(points.map(([, , k]) => k)).size < 2) return;
  const carried = { points, classes, axes, window, home, scaling, source: null, pair: null };
  walk.edited[sceneKey(walk)] = { ...sceneOf(walk), ...carried };
}

/**
 * @param {Walk} walk
 * @param {number} index
 * @param {number} screen
 */
export function go(walk, index, screen = 0) {
  if (!walk.lesson.screens[index]?.[screen]) return;
  noteEdits(walk);
  const before = { key: sceneKey(walk), index: walk.index, screen: walk.screen };
  const isNext = index === before.index ? screen > before.screen : index === before.index + 1;
  Object.assign(walk, { index, screen });
  if (sceneKey(walk) === before.key) return showParts(walk, !isNext);
  if (isNext && ownerOf(walk).keep_points) carryPoints(walk);
  showScene(walk);
}

/** @param {Walk} walk */
export function reset(walk) {
  const { state } = store;
  delete walk.edited[sceneKey(walk)];
  walk.fileScene = null;
  showScene(walk);
  if (state.past.length) store.update((now) => ({ ...now, past: [...state.past, snapshot(state)] }));
}

/**
 * What leaving gives: the user's own scene, or a file that they have opened on this screen.
 * All else that they made, before the lesson and in it, is an Undo away.
 * @param {Walk} walk
 * @returns {State | null}
 */
function stateAfter(walk) {
  noteEdits(walk);
  const { own, edited } = walk;
  if (!Object.keys(edited).length) return own;
  const made = Object.values(edited).map((scene) => ({ scene, untouched: false, opening: 0 }));
  const past = own ? [...own.past, snapshot(own), ...made] : made;
  const showsOwn = own && walk.fileScene !== sceneKey(walk);
  const shown = showsOwn ? own : store.state;
  if (past.at(-1)?.scene === shown.scene) past.pop();
  return { ...(own ?? store.state), ...snapshot(shown), past, future: [] };
}

export function leaveLesson() {
  if (!walk) return;
  const after = stateAfter(walk);
  const hadEdits = Object.keys(walk.edited).length > 0;
  const keepsScene = !after || after.scene === store.scene;
  walk = null;
  store.restore({ ...after, staging: null });
  remember();
  if (hadEdits && !keepsScene) messages.notice("Undo brings back what you changed in the lesson.");
}

/** @param {Walk} walk */
function isSetWork({ name, lesson }) {
  return (
    !config.chapters.some((chapter) => chapter.name === name) && lesson.steps.some(({ task }) => task?.vary)
  );
}

/**
 * @param {Promise<Lesson> | Lesson} request
 * @param {Way} way
 */
async function enter(request, { name = null, step = "", student }) {
  const written = await request;
  // Work is kept by id, so a set that is opened again must find the id that it had.
  const key = `id ${written.fingerprint}`;
  const id = (student ?? storage.read("localStorage", key) ?? "").trim();
  const lesson = id ? await python.studentsLesson(JSON.stringify(written), id) : written;
  if (student !== undefined) storage.write("localStorage", key, id);
  closeDialogs();
  const state = await store.afterQueue();
  const own = walk ? stateAfter(walk) : state.scene && state;
  const index = step ? indexOf(lesson, step) : 0;
  const place = { index: Math.max(index, 0), screen: 0, edited: {}, fileScene: null };
  walk = { lesson, written: lesson === written ? null : written, name, own, ...place };
  showScene(walk, lesson.notation);
  if (index < 0) messages.notice(`This lesson has no step “${step.slice(0, 40)}”, so here is its first.`);
  else if (!id && !step && isSetWork(walk))
    messages.notice("If you have an id, enter it under Hand in first.");
}

/**
 * The page counts as busy while a lesson is on its way.
 * @param {Promise<Lesson> | Lesson} request
 * @param {Way} way
 */
export function enterLesson(request, way = {}) {
  return sync.during(enter(request, way)).catch((error) => {
    if (!store.scene) sync.openDefault();
    messages.notice(explain(error));
  });
}

/** @param {string} text */
export function openLesson(text) {
  return enterLesson(python.lesson(text));
}

/**
 * @param {string} name
 * @param {Way} way
 */
export function openShippedLesson(name, way = {}) {
  return enterLesson(python.shippedLesson(name), { ...way, name: name.toLowerCase() });
}

/** Across a reload. A walk kept by an older release has no screens, so its lesson is read again. */
export function resumeLesson() {
  const kept = storage.keptInTab("lesson");
  if (!kept) return null;
  if (kept.lesson.screens) {
    walk = /** @type {Walk} */ (kept);
    emit("walked");
    return stagingOf(walk);
  }
  python.lesson(JSON.stringify(kept.lesson)).then(
    async (lesson) => {
      await enterLesson(lesson, { name: kept.name, step: String(kept.index + 1) });
      if (walk && kept.own) walk.own = kept.own;
    },
    (error) => messages.notice(explain(error)),
  );
  return null;
}

export function startLessons() {
  addCommands({ lesson: (name) => openShippedLesson(name), "lesson-leave": leaveLesson });
  on("lesson-file", openLesson);
  on("file", () => walk && (walk.fileScene = sceneKey(walk)));
  on("rested", playIfAsked);
}
