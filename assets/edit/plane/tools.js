// What a press on the plane does, for each tool.
/** @import { Pair, Point } from "#wire" */
/** @import { Gesture } from "#edit/state/store.js" */
import { config } from "#edit/base/config.js";
import { messages } from "#edit/base/messages.js";
import { drawingClass } from "#edit/controls/rail.js";
import { dragOf, targetAt } from "#edit/plane/grab.js";
import { isFlat, keptInside, placeAt, pointsWithin } from "#edit/plane/plane.js";
import { holdView } from "#edit/plane/viewport.js";
import { currentScene, store } from "#edit/state/model.js";
import { addCommands, addKeys } from "#show/commands.js";
import { byId, markPressed } from "#show/dom.js";
import { look } from "#show/look.js";
import { stored } from "#show/points.js";
import { known } from "#show/values.js";
import { viewer } from "#show/viewer.js";

/**
 * @typedef {{ pixel: Pair, reach: number, gesture: Gesture }} Press
 * @typedef {(pixel: Pair) => void} Move
 *
 * @typedef {object} Stroke What follows a press.
 * @property {Move} move
 * @property {() => void} [click] On a release with no move.
 * @property {() => void} [end] On any release.
 * @property {boolean} [loose] It holds nothing, so a click may wander, and a finger scrolls the page.
 */

const SPRAY = { everyMs: 45, firstBurst: 6, spreadPixels: 22 };
const BRUSH_PIXELS = 16;
const LOCKED = "This frame shows the points transformed. Go to the first or last frame to edit them.";

/**
 * @param {Pair[]} pixels
 * @param {Gesture} gesture
 */
function addPoints(pixels, gesture) {
  const room = config.limits.points - currentScene().points.length;
  if (room <= 0) return messages.notice(`The limit is ${config.limits.points.toLocaleString("en")} points.`);
  const places = pixels.slice(0, room).map((pixel) => stored(currentScene(), placeAt(pixel)));
  const flat = isFlat();
  const wanted = drawingClass;
  store.editPoints((points, { classes }) => {
    const k = Math.min(wanted, classes.length - 1);
    /** @type {Point[]} */
    const added = places.map(([x, y]) => [x, flat ? 0 : y, k]);
    return [...points, ...added];
  }, gesture);
}

/**
 * A click adds a point, even on another or on a handle.
 * @param {Press} press
 * @returns {Stroke}
 */
function place(press) {
  const target = targetAt(press.pixel, press.reach);
  const click = () => addPoints([press.pixel], press.gesture);
  if (!target) return { move: holdView(press.pixel, press.gesture), click, loose: true };
  return { move: dragOf(target, press), click };
}

/**
 * @param {Pair} pixel
 * @returns {Pair}
 */
function scattered(pixel) {
  const [middleX, middleY] = keptInside(pixel);
  while (true) {
    const radius = SPRAY.spreadPixels * Math.sqrt(-2 * Math.log(1 - Math.random()));
    const angle = 2 * Math.PI * Math.random();
    const x = middleX + radius * Math.cos(angle);
    const y = middleY + radius * Math.sin(angle);
    const inside = keptInside([x, y]);
    if (inside[0] === x && inside[1] === y) return inside;
  }
}

/**
 * @param {Press} press
 * @returns {Stroke}
 */
function spray({ pixel, gesture }) {
  let nozzle = pixel;
  const timer = setInterval(() => addPoints([scattered(nozzle)], gesture), SPRAY.everyMs);
  viewer.dragging = true;
  addPoints(Array(SPRAY.firstBurst).fill(nozzle).map(scattered), gesture);
  return { move: (to) => (nozzle = to), end: () => clearInterval(timer) };
}

/**
 * A click takes the nearest point; a stroke takes all that it passes, however fast.
 * @param {Press} press
 * @param {(point: Point) => Point[]} replace
 * @returns {Stroke}
 */
function brush({ pixel, gesture }, replace) {
  let last = pixel;
  /** @type {(to: Pair, most: number) => void} */
  const sweep = (to, most) => {
    const near = pointsWithin(last, BRUSH_PIXELS * look.scale, to).slice(0, most);
    last = to;
    const touched = new Set(near.map(({ row }) => currentScene().points[row]));
    if (!touched.size) return;
    store.editPoints((points) => points.flatMap((old) => (touched.has(old) ? replace(old) : [old])), gesture);
  };
  sweep(pixel, 1);
  return { move: (to) => sweep(to, Infinity) };
}

/** @param {Press} press */
function erase(press) {
  return brush(press, () => []);
}

/** @param {Press} press */
function relabel(press) {
  return brush(press, ([x, y]) => [[x, y, Math.min(drawingClass, currentScene().classes.length - 1)]]);
}

/**
 * @param {Press} press
 * @returns {Stroke}
 */
function pan(press) {
  const target = targetAt(press.pixel, press.reach);
  return { move: target ? dragOf(target, press) : holdView(press.pixel, press.gesture) };
}

/** @type {Record<string, (press: Press) => Stroke>} */
const TOOLS = { place, spray, erase, relabel, move: pan };
let chosen = "place";
/** @type {((row: number) => void) | null} */
let pick = null;

/** @param {((row: number) => void) | null} picker While there is one, a click on a point goes to it. */
export function pickWith(picker) {
  pick = picker;
}

function hasDrawingTools() {
  const { staged } = known(viewer.view);
  return !staged || staged.includes("draw") || document.body.classList.contains("drawing");
}

/**
 * With no tools on the stage, things can be dragged or picked, and a stray click changes nothing.
 * @param {Press} press
 * @returns {Stroke}
 */
function handle(press) {
  const target = targetAt(press.pixel, press.reach);
  if (target) return { move: dragOf(target, press) };
  const point = pointsWithin(press.pixel, 1.5 * press.reach).at(0);
  return { move() {}, click: () => point && pick?.(point.row), loose: true };
}

/** Whether the chosen tool drags points and handles. */
export function toolGrabs() {
  return chosen === "place" || chosen === "move";
}

/**
 * @param {Press} press
 * @returns {Stroke}
 */
export function useTool(press) {
  if (!hasDrawingTools() || (viewer.view?.staged && viewer.frame.locked)) return handle(press);
  if (!viewer.frame.locked || chosen === "move") return TOOLS[chosen](press);
  const explain = () => messages.notice(LOCKED);
  return { move: explain, click: explain, loose: true };
}

/** @param {string} name */
export function chooseTool(name) {
  chosen = name;
  byId("plane").dataset.tool = name;
  markPressed("tool", name);
}

function clear() {
  store.editPoints((points) => (points.length ? [] : null));
  if (chosen !== "spray") chooseTool("place");
}

export function startTools() {
  addCommands({ tool: chooseTool, clear });
  for (const name of Object.keys(TOOLS)) addKeys({ [name[0]]: () => chooseTool(name) });
  chooseTool(chosen);
}
