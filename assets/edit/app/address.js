// Opening what an address names, whether the page was loaded with it or it was pasted in.
import { config } from "#edit/base/config.js";
import { hideMap, showMap } from "#edit/learn/course.js";
import { enterLesson, leaveLesson, openShippedLesson } from "#edit/learn/lesson.js";
import { studentWith } from "#edit/learn/shelf.js";
import { store, sync } from "#edit/state/model.js";
import { python } from "#edit/state/python.js";

const PAGE_OPTIONS = ["theme", "present", "embed"];
const SAMPLE_OPTIONS = ["preset", "n", "noise", "seed"];

/**
 * @param {URLSearchParams} query
 * @param {string} fragment
 */
function open(query, fragment) {
  const lesson = query.get("lesson");
  const id = query.get("student");
  const way = { step: query.get("step") ?? "", student: id === null ? undefined : studentWith(id) };
  if (lesson !== null) {
    openShippedLesson(lesson, way);
  } else if (fragment.startsWith("#lesson=")) {
    enterLesson(python.linkedLesson(fragment), way);
  } else if (query.has("learn")) {
    showMap();
    if (!store.scene) sync.openDefault();
  } else if (config.lesson && way.student) {
    enterLesson(config.lesson, way);
  } else {
    hideMap();
    leaveLesson();
    const untouched = !fragment && !SAMPLE_OPTIONS.some((name) => query.has(name));
    store.act(() => ({ do: "open", query: String(query), fragment }), { run: true, untouched });
  }
}

/** Returns whether the page's own address names anything to open. */
export function openOwnAddress() {
  const query = new URLSearchParams(location.search);
  const kept = new URLSearchParams();
  for (const name of PAGE_OPTIONS) {
    const value = query.get(name);
    if (value !== null) kept.set(name, value);
    query.delete(name);
  }
  if (query.has("learn") && !query.has("lesson")) kept.set("learn", "");
  const fragment = location.hash;
  if (!String(query) && !fragment.includes("=")) return false;
  // The address is tidied, so that a reload keeps the edits and does not reopen it.
  history.replaceState(history.state, "", location.pathname + (String(kept) ? `?${kept}` : ""));
  open(query, fragment);
  return true;
}

/**
 * The address's host is never asked for anything.
 * @param {string} text
 */
export function openPastedAddress(text) {
  const { searchParams, hash } = new URL(text.slice(text.search(/[?#]/)), location.href);
  open(searchParams, hash);
}
