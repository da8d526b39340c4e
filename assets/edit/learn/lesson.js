// Walking through a lesson. The user's own scene and its history wait until they leave.
/** @import { Attempt, OpenLesson, Scene, Step } from "#wire" */
/** @import { Student } from "#edit/learn/shelf.js" */
/** @import { State } from "#edit/state/store.js" */
/** @import { Walk } from "#edit/learn/walk.js" */
import { config } from "#edit/base/config.js";
import { closeDialogs } from "#edit/base/dialogs.js";
import { messages } from "#edit/base/messages.js";
import * as storage from "#edit/base/storage.js";
import { stepAfter } from "#edit/learn/route.js";
import { enrolled, lastStudent, nameAndId, rememberStudent } from "#edit/learn/shelf.js";
import {
  indexOf,
  ownerOf,
  sceneKey,
  sceneOf,
  screenOf,
  stagingOf,
  startOf,
  stepOf,
} from "#edit/learn/walk.js";
import { takeUpWork } from "#edit/learn/work.js";
import { currentScene, store, sync } from "#edit/state/model.js";
import { explain, python } from "#edit/state/python.js";
import { snapshot } from "#edit/state/store.js";
import { addCommands } from "#show/commands.js";
import { emit, on } from "#show/events.js";
import { look } from "#show/look.js";
import { player } from "#show/player.js";

/**
 * How a lesson is entered.
 * @typedef {object} Way
 * @property {string | null} [name]
 * @property {string} [step]
 * @property {Student} [student] Without one, whoever last worked here.
 * @property {boolean} [isPreview]
 * @property {readonly Attempt[]} [carried] Answers that were given under another id.
 */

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
  const original = { ...startOf(walk), notation };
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

/** @param {Pick<Scene, "points" | "classes" | "scaling">[]} scenes */
function hasSamePoints(...scenes) {
  const [one, other] = scenes.map(({ points, classes, scaling }) =>
    JSON.stringify([points, classes, scaling]),
  );
  return one === other;
}

/**
 * The user's version of that step's scenes that they saw last, if they changed any.
 * @param {Walk} walk
 * @param {string} id
 */
function lastEditOf({ lesson, edited }, id) {
  const index = lesson.steps.findIndex((step) => step.id === id);
  const keys = Object.keys(edited).filter((key) => key.startsWith(`${index} `) && !key.endsWith("displaced"));
  return keys.map((key) => edited[key]).at(-1);
}

/**
 * Until the room has drawn two classes, the lesson's own points will do better.
 * @param {Walk} walk
 * @param {Scene} [from]
 */
function carryPoints(walk, from) {
  if (!from) return;
  const { points, classes, axes, window, home, scaling, seen = null, version, table = null } = from;
  if (new Set(points.map(([, , k]) => k)).size < 2) return;
  const carried = {
    points,
    classes,
    axes,
    window,
    home,
    scaling,
    seen,
    version,
    table,
    source: null,
    pair: null,
  };
  const key = sceneKey(walk);
  const before = startOf(walk);
  const edited = walk.edited[key];
  walk.brought[key] = carried;
  if (!edited || hasSamePoints(before, carried)) return;
  // New points go under what was set here, such as a line. Any that they displace come back on leaving.
  if (!hasSamePoints(before, edited)) walk.edited[`${key} displaced`] = edited;
  walk.edited[key] = { ...edited, ...carried };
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
  const nextSteps = [before.index + 1, stepAfter(walk.lesson.steps, before.index)];
  const isNext = index === before.index ? screen > before.screen : nextSteps.includes(index);
  Object.assign(walk, { index, screen });
  if (sceneKey(walk) === before.key) return showParts(walk, !isNext);
  const keeps = ownerOf(walk).keep_points;
  if (typeof keeps === "string") carryPoints(walk, lastEditOf(walk, keeps));
  else if (isNext && keeps) carryPoints(walk, currentScene());
  showScene(walk);
}

/** @param {Walk} walk */
export function reset(walk) {
  const { state } = store;
  const losesWork = state.past.length > 0 || sceneKey(walk) in walk.brought;
  delete walk.edited[sceneKey(walk)];
  delete walk.brought[sceneKey(walk)];
  walk.fileScene = null;
  showScene(walk);
  if (losesWork) store.update((now) => ({ ...now, past: [...state.past, snapshot(state)] }));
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

/**
 * What a student should know of their work as a set opens.
 * @param {Walk} walk
 * @param {boolean} isMet Whether this tab has been told who they are.
 * @param {boolean} isAtStart
 */
function welcome({ name, lesson, desk }, isMet, isAtStart) {
  const isPresenting = document.documentElement.classList.contains("presenting");
  if (!lesson.tasks.length || isPresenting) return "";
  if (desk.isPreview) return "This is what a student sees. Nothing that you answer here is kept.";
  const who = nameAndId(desk.student);
  const said = [];
  if (who && !isMet) said.push(`This is the work of ${who}. If that is not you, press Change.`);
  if (desk.changed.length) said.push("Some tasks have changed since you answered them. Steps shows which.");
  const isChapter = config.chapters.some((chapter) => chapter.name === name);
  const varies = lesson.steps.some(({ task }) => task?.vary);
  if (!who && isAtStart && varies && !isChapter)
    said.push("If you have an id, enter it first: it sets your numbers.");
  return said.join(" ");
}

/**
 * @param {Promise<OpenLesson> | OpenLesson} request
 * @param {Way} way
 */
async function enter(request, { name = null, step = "", student, isPreview = false, carried = [] }) {
  const written = await request;
  const scope = name && config.shipped.includes(name) ? name : "";
  const last = lastStudent(scope, written.fingerprint);
  const shelf = { scope, student: enrolled ?? student ?? last.student, isPreview };
  const { lesson, desk } = await takeUpWork(written, shelf, carried.length ? { carried } : {});
  if (student || nameAndId(desk.student)) rememberStudent(desk);
  closeDialogs();
  const state = await store.afterQueue();
  const own = walk ? stateAfter(walk) : state.scene && state;
  const index = step ? indexOf(lesson, step) : 0;
  const place = { index: Math.max(index, 0), screen: 0, edited: {}, brought: {}, fileScene: null };
  walk = { lesson, written: lesson === written ? null : written, desk, name, own, ...place };
  showScene(walk, lesson.notation);
  if (index < 0) messages.notice(`This lesson has no step “${step.slice(0, 40)}”, so here is its first.`);
  else messages.notice(welcome(walk, Boolean(enrolled ?? student) || last.isMet, !step));
}

/**
 * The page counts as busy while a lesson is on its way.
 * @param {Promise<OpenLesson> | OpenLesson} request
 * @param {Way} way
 */
export function enterLesson(request, way = {}) {
  return sync.during(enter(request, way)).catch((error) => {
    if (!store.scene) sync.openDefault();
    messages.notice(explain(error));
  });
}

/**
 * @param {string} text
 * @param {Way} way
 */
export function openLesson(text, way = {}) {
  return enterLesson(python.lesson(text), way);
}

/**
 * @param {string} name
 * @param {Way} way
 */
export function openShippedLesson(name, way = {}) {
  return enterLesson(python.shippedLesson(name), { ...way, name: name.toLowerCase() });
}

/**
 * An older playground filled in the ids of steps that had none, and those are no keys.
 * @param {Step} step
 */
function withoutFilledId(step) {
  return /^step-\d+$/.test(step.id) ? { ...step, key: "" } : step;
}

/**
 * The tab has kept the set as it was when it opened, and the lecturer may have mended it since.
 * @param {Walk} resumed
 */
async function takeUpMendedSet(resumed) {
  if (!resumed.name || !resumed.lesson.tasks.length) return;
  const latest = await python.shippedLesson(resumed.name).catch(() => null);
  if (!latest || latest.revision === resumed.lesson.revision || walk !== resumed) return;
  enterLesson(latest, { name: resumed.name, step: stepOf(resumed).id, student: resumed.desk.student });
}

/** Across a reload. A walk that an older playground kept has no desk, so its lesson is read again. */
export function resumeLesson() {
  const kept = storage.keptInTab("lesson");
  if (!kept) return null;
  if (kept.desk) {
    walk = /** @type {Walk} */ (kept);
    emit("walked");
    if (!location.search.includes("lesson=")) takeUpMendedSet(walk);
    return stagingOf(walk);
  }
  const written = kept.written ?? kept.lesson;
  python.lesson(JSON.stringify({ ...written, steps: written.steps.map(withoutFilledId) })).then(
    async (lesson) => {
      await enterLesson(lesson, { name: kept.name, step: lesson.steps[kept.index].id });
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
