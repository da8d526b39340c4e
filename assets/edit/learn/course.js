// The course's map, and how far the student has come. That stays in this browser.
/** @import { Chapter } from "#wire" */
/** @import { Walk } from "#edit/learn/walk.js" */
import { config } from "#edit/base/config.js";
import { closeDialogs } from "#edit/base/dialogs.js";
import { leaveLesson, openShippedLesson, walk } from "#edit/learn/lesson.js";
import { messages } from "#edit/base/messages.js";
import * as storage from "#edit/base/storage.js";
import { stepOf } from "#edit/learn/walk.js";
import { addCommands } from "#show/commands.js";
import { button, buttonsFor, byId, element, find, setText } from "#show/dom.js";
import { on } from "#show/events.js";
import { smallPicture } from "#show/symbols.js";

/** @typedef {{ step: string, place: string, done: boolean }} Progress */

/** @type {Record<string, Progress | undefined>} */
let progress = {};

function loadProgress() {
  progress = { ...progress, ...storage.read("localStorage", "course") };
}

/** @param {Walk} walk */
export function isChapter({ name }) {
  return config.chapters.some((chapter) => chapter.name === name);
}

/**
 * @param {Walk} walk
 * @param {boolean} finishes
 */
function noteProgress(walk, finishes = false) {
  loadProgress();
  const name = walk.name ?? "";
  const place = `${walk.index + 1} of ${walk.lesson.steps.length}`;
  progress[name] = {
    step: finishes ? "" : stepOf(walk).id,
    place,
    done: walk.index === walk.lesson.steps.length - 1 || Boolean(progress[name]?.done),
  };
  storage.write("localStorage", "course", progress);
}

/**
 * @param {Chapter} chapter
 * @param {number} index
 */
function card({ name, title, points, boundary }, index) {
  const own = progress[name];
  const standing = own?.done ? "✓ Done" : (own?.place ?? "10 minutes");
  const words = [element("strong", {}, `${index + 1}. ${title}`), element("span", {}, standing)];
  const picture = smallPicture(points, 160, points.length > 12 ? 1.7 : 3, boundary);
  return element("li", {}, button({ name: "chapter", value: name, class: "card" }, picture, ...words));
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
  on("file", hideMap);
  on("look", () => byId("course").hidden || drawMap());
  addEventListener("popstate", () => followHistory());
}
