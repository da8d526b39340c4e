// Opening the Working, and unfolding it. The scene holds how many lines are on show.
import { messages } from "#edit/base/messages.js";
import { store } from "#edit/state/model.js";
import { addCommands, addKeys } from "#show/commands.js";
import { button, buttonsFor, byId } from "#show/dom.js";
import { on } from "#show/events.js";
import { player } from "#show/player.js";
import { clamp } from "#show/values.js";
import { viewer } from "#show/viewer.js";

const opener = button({ name: "working", "aria-pressed": false }, "Working");
let isOpening = false;

/** @param {(shown: number) => number} change */
function unfold(change) {
  if (!store.scene) return;
  // The scene learns which frame is on show only when the player stops.
  player.pause();
  const working = change(store.scene.working ?? 0);
  store.adjust(() => ({ working }));
}

function toggle() {
  if (viewer.view?.staged) return messages.notice("The Working is in the whole lab. Press L for that.");
  unfold((shown) => (shown ? 0 : 1));
  isOpening = Boolean(store.scene?.working);
}

/** On a small screen the panel is below the picture. With nothing to work, the sentence says why. */
function bringIntoView() {
  if (!isOpening) return;
  isOpening = false;
  if (viewer.frame.lines) byId("working-card").scrollIntoView({ block: "nearest" });
  else messages.notice("There is nothing to work out yet. The Working opens as soon as there is.");
}

/**
 * Returns whether the Working is open.
 * @param {number} by
 */
export function turnLines(by) {
  const all = viewer.view && viewer.frame.lines;
  if (!all || !store.scene?.working) return false;
  // Frames differ in their number of lines. All is to mean all in each, and one press must show.
  unfold((shown) => (by > all ? by : clamp(Math.min(shown, all) + by, 1, all)));
  return true;
}

function showState() {
  const shown = store.scene?.working ?? 0;
  const pressed = String(shown > 0);
  if (opener.ariaPressed !== pressed) opener.ariaPressed = pressed;
  if (!shown) return;
  for (const node of buttonsFor("unfold")) {
    // Not `disabled`, which would take the keyboard's place away.
    node.ariaDisabled = String(Number(node.value) < 0 ? shown === 1 : shown >= viewer.frame.lines);
  }
}

export function startWorking() {
  addCommands({ working: toggle, unfold: (by) => turnLines(Number(by)) });
  addKeys({ w: toggle, n: () => turnLines(1), b: () => turnLines(-1) });
  byId("player").append(opener);
  on("rested", bringIntoView);
  on("drawn", showState);
}
