// Changing what is on the stage for a moment: one figure made large, the whole lab, the drawing tools.
/** @import { Staging } from "#wire" */
import { closeDialogs, onOpening } from "#edit/base/dialogs.js";
import { messages } from "#edit/base/messages.js";
import { walk } from "#edit/learn/lesson.js";
import { isAsking, stagingOf } from "#edit/learn/walk.js";
import { chooseTool } from "#edit/plane/tools.js";
import { store } from "#edit/state/model.js";
import { addCommands, addKeys } from "#show/commands.js";
import { button, byId } from "#show/dom.js";
import { on } from "#show/events.js";
import { viewer } from "#show/viewer.js";

const BESIDE = ["line:*", "knob:*", "page:sentence", "page:player"];
/** @type {Record<string, string[]>} */
const ENLARGED = { plane: ["layer:*", "page:draw", ...BESIDE], panel: ["panel:*", ...BESIDE] };

/**
 * The staging that stands in for the usual one, until a step or a key replaces it.
 * @type {Staging | null}
 */
let standIn = null;

function usual() {
  return walk ? stagingOf(walk) : null;
}

function isStandingIn() {
  return standIn !== null && store.state.staging === standIn;
}

/** @param {string[] | null} show */
function standInWith(show) {
  if (walk && isAsking(walk)) return messages.notice("That would give the answer away. Try the task first.");
  standIn = { ...usual(), show };
  store.setStaging(standIn);
}

/** Returns whether there was anything to go back from. */
export function goBackToUsual() {
  if (!isStandingIn()) return false;
  store.setStaging(usual());
  return true;
}

function toggleWholeLab() {
  if (!goBackToUsual() && walk) standInWith(null);
}

function toggleDrawing() {
  if (walk && isAsking(walk)) return;
  document.body.classList.toggle("drawing");
  chooseTool("place");
}

function showState() {
  const isEnlarged = isStandingIn() && Boolean(viewer.view?.staged);
  if (document.body.classList.contains("enlarged") !== isEnlarged) document.body.classList.toggle("enlarged");
}

/** @param {string} figure */
function enlarger(figure) {
  const title = "Make this picture large";
  return button({
    name: "enlarge",
    value: figure,
    class: "btn btn-plain enlarger",
    title,
    "aria-label": title,
  });
}

export function startSpotlight() {
  byId("plot").append(enlarger("plane"));
  byId("beside").append(enlarger("panel"));
  byId("companion-card").append(enlarger("panel"));
  byId("panel").prepend(button({ id: "shrink", name: "shrink" }, "Back to the lab"));
  addCommands({
    enlarge: (figure) => standInWith(ENLARGED[figure]),
    shrink: goBackToUsual,
    "whole-lab": toggleWholeLab,
    drawing: toggleDrawing,
  });
  addKeys({ l: toggleWholeLab, d: toggleDrawing });
  // Before its command, which may open another dialog.
  byId("stage-menu").addEventListener(
    "click",
    ({ target }) => target instanceof HTMLButtonElement && closeDialogs(),
  );
  onOpening("stage-menu", () => (byId("stage-points").hidden = !viewer.view || viewer.frame.locked));
  on("view", showState);
  on("walked", () => {
    document.body.classList.remove("drawing");
    chooseTool("place");
  });
}
