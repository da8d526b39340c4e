// Mouse, pen and touch on the plane, as presses, drags, clicks and pinches.
/** @import { Pair } from "#wire" */
/** @import { Gesture } from "#edit/state/store.js" */
/** @import { Stroke } from "#edit/plane/tools.js" */
import { targetAt } from "#edit/plane/grab.js";
import { lightRing } from "#edit/plane/handles.js";
import { pointsWithin } from "#edit/plane/plane.js";
import { toolGrabs, useTool } from "#edit/plane/tools.js";
import { holdView } from "#edit/plane/viewport.js";
import { endDrag, store } from "#edit/state/model.js";
import { byId } from "#show/dom.js";
import { look } from "#show/look.js";
import { clamp } from "#show/values.js";
import { viewer } from "#show/viewer.js";

/**
 * @typedef {object} Pressed
 * @property {Stroke} stroke
 * @property {Gesture} gesture
 * @property {PointerEvent} first
 * @property {boolean} moved
 *
 * @typedef {object} Pinch
 * @property {Map<number, Pair>} fingers
 * @property {number} span How far apart they began.
 * @property {ReturnType<typeof holdView>} moveView
 */

/** @type {Record<string, { dragsAfter: number, reach: number }>} */
const PIXELS = {
  mouse: { dragsAfter: 3, reach: 11 },
  pen: { dragsAfter: 5, reach: 14 },
  touch: { dragsAfter: 8, reach: 20 },
};
const LOOSE_CLICK_PIXELS = 12;
// A finger that comes later than this, during a drag, is only resting on the glass.
const TOGETHER_MS = 400;
const DOUBLE_TAP_MS = 400;

/** @type {Pressed | null} */
let pressed = null;
/** @type {Pinch | null} */
let pinch = null;
/**
 * The latest event of each finger on the glass, since one finger of a pinch may miss the plane.
 * @type {Map<number, PointerEvent>}
 */
const touching = new Map();
/**
 * The last press, if it was a click on the plane.
 * @type {Pressed | null}
 */
let lastClick = null;

/**
 * @param {MouseEvent} event
 * @returns {Pair}
 */
function offsetOf({ clientX, clientY }) {
  const { left, top } = byId("plane").getBoundingClientRect();
  return [clientX - left, clientY - top];
}

/**
 * @param {MouseEvent} event
 * @returns {Pair}
 */
function pixelUnder(event) {
  const [x, y] = offsetOf(event);
  const [width, height] = viewer.figures.plane.size;
  return [clamp(x, 0, width), clamp(y, 0, height)];
}

/**
 * @param {MouseEvent} one
 * @param {MouseEvent} other
 */
function pixelsBetween(one, other) {
  return Math.hypot(one.clientX - other.clientX, one.clientY - other.clientY);
}

/** @param {Event} event */
function isOnPlane(event) {
  return event.composedPath().includes(byId("plane"));
}

/** @param {PointerEvent} event */
function pixelsFor({ pointerType }) {
  return PIXELS[pointerType] ?? PIXELS.mouse;
}

/** @param {PointerEvent} event */
function reachOf(event) {
  return pixelsFor(event).reach * look.scale;
}

function isReady() {
  return viewer.figures.plane.scales !== null && store.scene !== null && !viewer.view?.projected;
}

/** @param {Pinch["fingers"]} fingers */
function gripOf(fingers) {
  const [[x, y], [otherX, otherY]] = fingers.values();
  /** @type {Pair} */
  const middle = [(x + otherX) / 2, (y + otherY) / 2];
  return { middle, span: Math.max(Math.hypot(x - otherX, y - otherY), 1) };
}

/** Whatever the first finger did was only the start of the pinch, so it is taken back. */
function startPinch() {
  const gesture = pressed?.gesture;
  finish();
  if (gesture) store.revoke(gesture);
  const fingers = new Map([...touching].slice(-2).map(([id, event]) => [id, offsetOf(event)]));
  const { middle, span } = gripOf(fingers);
  pinch = { fingers, span, moveView: holdView(middle, Symbol("pinch")) };
}

/** @param {PointerEvent} event Of a finger that is not the first. */
function beginsPinch(event) {
  if (!pressed) return !pinch && isOnPlane(event);
  const { moved, first, stroke } = pressed;
  return !moved || stroke.loose || event.timeStamp - first.timeStamp < TOGETHER_MS;
}

/** @param {PointerEvent} event Anywhere on the page. */
function press(event) {
  if (!isOnPlane(event)) lastClick = null;
  if (event.isPrimary) touching.clear();
  if (event.pointerType === "touch") touching.set(event.pointerId, event);
  if (event.button || !isReady()) return;
  if (isOnPlane(event)) event.preventDefault();
  if (touching.size > 1) {
    if (beginsPinch(event)) startPinch();
  } else if (isOnPlane(event)) {
    startStroke(event);
  }
}

/** @param {PointerEvent} event */
function startStroke(event) {
  if (pressed || pinch) finish();
  if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
  if (event.isTrusted) byId("plane").setPointerCapture(event.pointerId);
  const gesture = Symbol("stroke");
  const stroke = useTool({ pixel: pixelUnder(event), reach: reachOf(event), gesture });
  pressed = { stroke, gesture, first: event, moved: false };
}

/** @param {PointerEvent} event */
function hover(event) {
  const pixel = pixelUnder(event);
  const target = toolGrabs() ? targetAt(pixel, reachOf(event)) : null;
  const handle = target && target.kind !== "point" ? target.handle : undefined;
  const point = handle || viewer.frame.locked ? undefined : pointsWithin(pixel, reachOf(event)).at(0);
  byId("plane").classList.toggle("grabbable", target !== null);
  lightRing(handle?.id);
  viewer.hover(point?.row ?? null);
}

/**
 * @param {Pinch} pinch
 * @param {PointerEvent} event
 */
function movePinch({ fingers, span, moveView }, event) {
  if (!fingers.has(event.pointerId)) return;
  const grip = gripOf(fingers.set(event.pointerId, offsetOf(event)));
  viewer.dragging = true;
  moveView(grip.middle, span / grip.span);
}

/** @param {PointerEvent} event */
function move(event) {
  if (touching.has(event.pointerId)) touching.set(event.pointerId, event);
  if (!isReady()) return;
  if (pinch) return movePinch(pinch, event);
  if (!pressed) return isOnPlane(event) ? hover(event) : undefined;
  const { stroke, first } = pressed;
  if (event.pointerId !== first.pointerId) return;
  if (!pressed.moved) {
    const travelled = pixelsBetween(event, first);
    if (travelled <= (stroke.loose ? LOOSE_CLICK_PIXELS : pixelsFor(event).dragsAfter)) return;
    pressed.moved = true;
    viewer.hover(null);
  }
  if (stroke.loose && event.pointerType === "touch") return;
  viewer.dragging = true;
  stroke.move(pixelUnder(event));
}

/** @param {PointerEvent} event */
function release(event) {
  touching.delete(event.pointerId);
  if (pinch?.fingers.has(event.pointerId)) return finish();
  if (event.pointerId !== pressed?.first.pointerId) return;
  const earlier = lastClick;
  lastClick = event.type === "pointerup" && !pressed.moved ? pressed : null;
  lastClick?.stroke.click?.();
  finish();
  if (earlier && lastClick && isDoubleTap(earlier.first, lastClick.first)) takeBackClick();
}

/**
 * A browser reports a double click, but no double tap once a touch has been claimed.
 * @param {PointerEvent} first
 * @param {PointerEvent} second
 */
function isDoubleTap(first, second) {
  if (second.pointerType !== "touch" || second.timeStamp - first.timeStamp > DOUBLE_TAP_MS) return false;
  return pixelsBetween(first, second) <= PIXELS.touch.dragsAfter;
}

/** Two taps may be reported as one though they are a finger's width apart, and meant as two points. */
function takeBackOnDoubleClick() {
  if (lastClick?.first.pointerType !== "touch") takeBackClick();
}

/** The second of a double click adds or erases nothing more. */
function takeBackClick() {
  if (lastClick?.gesture === store.state.gesture) store.revoke(lastClick.gesture);
}

function finish() {
  pressed?.stroke.end?.();
  pressed = null;
  pinch = null;
  viewer.held = null;
  endDrag();
}

/** @param {KeyboardEvent} event Escape takes back the drag that is under way. */
function cancelDrag(event) {
  if (event.key !== "Escape" || !pressed) return;
  event.preventDefault();
  const { gesture } = pressed;
  finish();
  store.revoke(gesture);
}

/** @param {TouchEvent} event The page scrolls, unless the finger has something to do. */
function claimTouch(event) {
  const isLoose = pressed?.stroke.loose && pressed.first.pointerType === "touch";
  if ((pinch || pressed) && !isLoose && event.cancelable) event.preventDefault();
}

function leave() {
  lightRing(undefined);
  viewer.hover(null);
}

export function startPointer() {
  const plane = byId("plane");
  document.addEventListener("pointerdown", press, true);
  document.addEventListener("pointermove", move, true);
  document.addEventListener("pointerup", release, true);
  document.addEventListener("pointercancel", release, true);
  plane.addEventListener("dblclick", takeBackOnDoubleClick);
  plane.addEventListener("pointerleave", leave);
  document.addEventListener("keydown", cancelDrag, true);
  plane.addEventListener("touchstart", claimTouch, { capture: true, passive: false });
  plane.addEventListener("touchmove", claimTouch, { capture: true, passive: false });
  // Plotly, underneath, only shows hovers.
  for (const type of ["mousedown", "touchstart"]) {
    plane.addEventListener(type, (event) => event.stopPropagation(), { capture: true, passive: true });
  }
}
