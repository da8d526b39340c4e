// A lab's handles: shown on their figure, dragged or moved by key, and interpreted by Python.
/** @import { FigureName, Handle, Pair } from "#wire" */
/** @import { Gesture } from "#edit/state/store.js" */
import { distanceToSegment, keptInside, pixelOf, pointsWithin, scalesOf } from "#edit/plane/plane.js";
import { store } from "#edit/state/model.js";
import { button, byId, element, hasChanged } from "#show/dom.js";
import { on } from "#show/events.js";
import { look } from "#show/look.js";
import { known } from "#show/values.js";
import { viewer } from "#show/viewer.js";

/** @type {Record<string, Pair | undefined>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const RAIL_STOPS = 400;
const KEY_PIXELS = { fine: 6, coarse: 30 };
/** This near to its middle, a place is on a point. */
export const POINT_PIXELS = 6;
/** The radius of a ring that goes round a point. */
export const RIM_PIXELS = 19;

/** @type {Map<string, HTMLButtonElement>} */
const rings = new Map();

/**
 * Where the keys have asked a handle to go, until the reply puts it there.
 * @type {{ id: string, pixel: Pair, gesture: Gesture } | null}
 */
let heading = null;

/** @param {Handle} handle */
function isPlaced({ figure, rail }) {
  return Boolean(rail ? viewer.figures[figure].perspective : viewer.figures[figure].scales);
}

/**
 * On a rail, a place is a share of its length.
 * @param {Handle} handle
 * @param {Pair} place
 */
function pixelFor({ figure, rail }, place) {
  if (!rail) return pixelOf(place, figure);
  const [start, end] = rail;
  return known(viewer.figures[figure].perspective)(
    start.map((value, i) => value + place[0] * (end[i] - value)),
  );
}

/**
 * @param {Handle} handle
 * @param {Pair} pixel
 * @returns {Pair}
 */
export function placeFor(handle, pixel) {
  if (!handle.rail) return scalesOf(handle.figure).toData(keptInside(pixel, handle.figure));
  const gaps = Array.from({ length: RAIL_STOPS + 1 }, (_, stop) => {
    const [x, y] = pixelFor(handle, [stop / RAIL_STOPS, 0]);
    return Math.hypot(x - pixel[0], y - pixel[1]);
  });
  return [gaps.indexOf(Math.min(...gaps)) / RAIL_STOPS, 0];
}

/**
 * @param {Pair} pixel
 * @param {number} reach
 * @param {FigureName} figure
 * @param {(handle: Handle) => readonly Pair[]} pathOf
 */
function closest(pixel, reach, figure, pathOf) {
  const handles = viewer.frame.handles.filter((handle) => handle.figure === figure && isPlaced(handle));
  const found = handles.map((handle) => {
    const corners = pathOf(handle).map((place) => pixelFor(handle, place));
    const distances = corners.map((corner, i) => distanceToSegment(pixel, corner, corners[i + 1] ?? corner));
    return { handle, distance: Math.min(...distances) };
  });
  const within = found.filter(({ distance }) => distance <= reach);
  return within.sort((a, b) => a.distance - b.distance).at(0);
}

/**
 * @param {Pair} pixel
 * @param {number} reach
 * @param {FigureName} figure
 */
export function ringNear(pixel, reach, figure = "plane") {
  return closest(pixel, reach, figure, ({ at, ring }) => (ring ? [at] : []));
}

/**
 * A point in the middle of a ring takes the presses there, so the ring widens, to be held by its rim.
 * @param {Handle} handle
 */
export function isRoundAPoint({ figure, at }) {
  if (figure !== "plane" || viewer.frame.locked) return false;
  return pointsWithin(pixelOf(at), POINT_PIXELS * look.scale).length > 0;
}

/**
 * @param {Pair} pixel
 * @param {number} reach
 * @param {FigureName} figure
 */
export function pathNear(pixel, reach, figure = "plane") {
  return closest(pixel, reach, figure, ({ along }) => along ?? []);
}

/**
 * @param {string} handle
 * @param {Pair} to
 * @param {Gesture} gesture
 */
export function dragHandle(handle, to, gesture) {
  store.act(() => ({ do: "drag", handle, to }), { gesture });
}

/** @param {string | undefined} id The handle that a press would take. */
export function lightRing(id) {
  for (const [own, ring] of rings) ring.classList.toggle("lit", own === id);
}

/**
 * @param {KeyboardEvent} event
 * @param {string} id
 */
function moveByKey(event, id) {
  const direction = ARROWS[event.key];
  const handle = viewer.frame.handles.find((other) => other.id === id);
  if (!direction || !handle) return;
  event.preventDefault();
  if (heading?.id !== id || !store.nextAction) {
    heading = { id, pixel: pixelFor(handle, handle.at), gesture: Symbol("arrow keys") };
  }
  const [x, y] = heading.pixel;
  const stride = event.shiftKey ? KEY_PIXELS.coarse : KEY_PIXELS.fine;
  heading.pixel = keptInside([x + stride * direction[0], y + stride * direction[1]], handle.figure);
  dragHandle(id, placeFor(handle, heading.pixel), heading.gesture);
}

/**
 * @param {HTMLElement} ring
 * @param {boolean} isWide
 */
function setRim(ring, isWide) {
  ring.classList.toggle("round-a-point", isWide);
  ring.style.setProperty("--rim", `${RIM_PIXELS * look.scale}px`);
}

/**
 * A ring lasts as long as its handle, so the keyboard never slips from one to another.
 * @param {Record<string, HTMLElement>} layers
 * @param {Handle[]} handles
 */
function showRings(layers, handles) {
  for (const [id, ring] of rings) {
    if (handles.some((handle) => handle.id === id)) continue;
    ring.remove();
    rings.delete(id);
  }
  for (const handle of handles) {
    const { id, label, at, figure } = handle;
    const ring =
      rings.get(id) ?? button({ class: "handle", "data-handle": id, keydown: (key) => moveByKey(key, id) });
    if (!rings.has(id)) layers[figure].append(ring);
    rings.set(id, ring);
    if (hasChanged(ring, label)) ring.setAttribute("aria-label", `${label}: move with the arrow keys`);
    const [x, y] = pixelFor(handle, at);
    ring.style.translate = `${x}px ${y}px`;
    // Or it would flicker as it passed over points.
    if (!viewer.moving) setRim(ring, isRoundAPoint(handle));
  }
}

export function startHandles() {
  const layers = { plane: element("div", { class: "handles" }), side: element("div", { class: "handles" }) };
  for (const [figure, layer] of Object.entries(layers)) byId(figure).append(layer);
  on("drawn", ({ frame }) => {
    const ringed = frame.handles.filter((handle) => handle.ring && isPlaced(handle));
    showRings(layers, ringed);
  });
}
