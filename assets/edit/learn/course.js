// The course's map, and how far the student has come. That stays in this browser.
/** @import { Chapter } from "#wire" */
/** @import { Walk } from "#edit/learn/walk.js" */
import { config } from "#edit/base/config.js";
import { closeDialogs } from "#edit/base/dialogs.js";
import { messages } from "#edit/base/messages.js";
import * as storage from "#edit/base/storage.js";
import { leaveLesson, openShippedLesson, walk } from "#edit/learn/lesson.js";
import { stepAfter } from "#edit/learn/route.js";
import { progressKey } from "#edit/learn/shelf.js";
import { stepOf } from "#edit/learn/walk.js";
import { attemptAt } from "#edit/learn/work.js";
import { addCommands } from "#show/commands.js";
import { button, buttonsFor, byId, element, find, setText } from "#show/dom.js";
import { on } from "#show/events.js";
import { look } from "#show/look.js";
import { paint } from "#show/painter.js";

/**
 * `untried` counts the tasks that are left, once the chapter's end has been reached.
 * @typedef {{ step: string, place: string, done: boolean, untried?: number }} Progress
 */

const PICTURE_PIXELS = 340;

/** @type {Record<string, Progress | undefined>} */
let progress = {};

function loadProgress() {
  progress = { ...progress, ...storage.read("localStorage", progressKey()) };
}

/** @param {Walk} walk */
export function isChapter({ name }) {
  return config.chapters.some((chapter) => chapter.name === name);
}

/**
 * A task has been tried once an answer has been checked, or its own has been asked for.
 * @param {Walk} walk
 */
function untriedTasks(walk) {
  return walk.lesson.steps.filter((step) => {
    const { marked, earlier, gave_up } = attemptAt(walk, step);
    return step.task && !marked && !earlier.length && !gave_up;
  });
}

/**
 * @param {Walk} walk
 * @param {boolean} finishes
 */
function noteProgress(walk, finishes = false) {
  loadProgress();
  const name = walk.name ?? "";
  const { steps } = walk.lesson;
  const before = progress[name];
  const untried = untriedTasks(walk);
  const hasReachedEnd = stepAfter(steps, walk.index) < 0 || Boolean(before?.untried);
  const done = Boolean(before?.done) || (hasReachedEnd && !untried.length);
  /** @type {Progress} */
  const now = { step: stepOf(walk).id, place: `${walk.index + 1} of ${steps.length}`, done };
  if (hasReachedEnd && !done) now.untried = untried.length;
  if (finishes) now.step = done ? "" : untried[0].id;
  progress[name] = now;
  storage.write("localStorage", progressKey(), progress);
}

/** @param {Chapter} chapter */
function standing({ name, minutes }) {
  const own = progress[name];
  if (!own) return `About ${minutes} minutes`;
  if (own.done) return "✓ Done";
  if (own.untried) return `${own.untried} ${own.untried === 1 ? "task" : "tasks"} still to try`;
  return own.place;
}

/**
 * @param {Chapter} chapter
 * @param {number} index
 */
function card(chapter, index) {
  const { name, title, about, picture } = chapter;
  const canvas = element("canvas", { "aria-hidden": true });
  const side = PICTURE_PIXELS * look.scale;
  paint(canvas, { data: picture.data.map(look.apply), layout: look.apply(picture.layout) }, side, side);
  const words = [
    element("strong", {}, `${index + 1}. ${title}`),
    element("span", {}, about),
    element("small", {}, standing(chapter)),
  ];
  return element("li", {}, button({ name: "chapter", value: name, class: "card" }, canvas, ...words));
}

function drawMap() {
  const { chapters } = config;
  const index = Math.max(
    chapters.findIndex(({ name }) => !progress[name]?.done),
    0,
  );
  const isNew = !Object.keys(progress).length;
  const allDone = chapters.every(({ name }) => progress[name]?.done);
  const goOn = find("#go-on", HTMLButtonElement);
  goOn.value = chapters[index].name;
  setText(
    goOn,
    isNew ? "Start chapter 1" : allDone ? "All done. Look again" : `Go on with chapter ${index + 1}`,
  );
  byId("chapters").replaceChildren(...chapters.map(card));
}

/**
 * The address says so while the map is on show, so that a reload and the browser's Back find it.
 * @param {boolean} shown
 */
function setMap(shown) {
  if (byId("course").hidden === !shown) return;
  byId("course").hidden = !shown;
  document.body.classList.toggle("mapping", shown);
  const address = new URL(location.href);
  if (address.searchParams.has("learn") === shown) return;
  if (shown) address.searchParams.set("learn", "");
  else address.searchParams.delete("learn");
  history.pushState({ ...history.state, lesson: walk?.name }, "", address);
}

export function showMap() {
  closeDialogs();
  leaveLesson();
  messages.notice("");
  loadProgress();
  drawMap();
  setMap(true);
  byId("go-on").focus({ preventScroll: true });
  scrollTo(0, 0);
}

export function hideMap() {
  setMap(false);
}

/** @param {Walk} walk */
export function finishChapter(walk) {
  noteProgress(walk, true);
  showMap();
}

function followHistory() {
  if (new URLSearchParams(location.search).has("learn")) return showMap();
  if (byId("course").hidden) return;
  hideMap();
  if (history.state?.lesson) openChapter(history.state.lesson);
}

/** @param {string} name */
function openChapter(name) {
  return openShippedLesson(name, { step: progress[name]?.step });
}

function nameTheButton() {
  const isNew = !Object.keys(progress).length;
  for (const node of buttonsFor("learn")) setText(node, isNew ? "Start here" : "Course");
}

export function startCourse() {
  loadProgress();
  nameTheButton();
  addCommands({
    learn: showMap,
    labs() {
      leaveLesson();
      hideMap();
    },
    chapter: openChapter,
  });
  on("walked", () => {
    if (walk) hideMap();
    if (walk && isChapter(walk)) noteProgress(walk);
    nameTheButton();
  });
  on("worked", (isChecked) => isChecked && walk && isChapter(walk) && noteProgress(walk));
  on("file", hideMap);
  on("look", () => byId("course").hidden || drawMap());
  addEventListener("popstate", () => followHistory());
}
