// Mouse, pen and touch on the plane, as presses, drags, clicks and pinches.
/** @import { Pair } from "#wire" */
/** @import { Gesture } from "#edit/state/store.js" */
/** @import { Stroke } from "#edit/plane/tools.js" */
import { targetAt } from "#edit/plane/grab.js";
import { lightRing } from "#edit/plane/handles.js";
import { endDrag, store } from "#edit/state/model.js";
import { pointsWithin } from "#edit/plane/plane.js";
import { toolGrabs, useTool } from "#edit/plane/tools.js";
import { holdView } from "#edit/plane/viewport.js";
import { byId } from "#show/dom.js";
import { look } from "#show/look.js";
import { stage } from "#show/stage.js";
import { clamp } from "#show/values.js";

/**
 * @typedef {object} Pressed
 * @property {Stroke} stroke
 * @property {Gesture} gesture
 * @property {PointerEvent} first
 * @property {PointerEvent} latest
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

/** @type {Pressed | null} */
let pressed = null;
/** @type {Pinch | null} */
let pinch = null;

/**
 * @param {MouseEvent} event
 * @returns {Pair}
 */
function pixelUnder({ clientX, clientY }) {
  const { left, top, width, height } = byId("plane").getBoundingClientRect();
  return [clamp(clientX - left, 0, width), clamp(clientY - top, 0, height)];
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
  return stage.figures.plane.scales !== null && store.scene !== null;
}

/** @param {Pinch["fingers"]} fingers */
function gripOf(fingers) {
  const [[x, y], [otherX, otherY]] = fingers.values();
  /** @type {Pair} */
  const middle = [(x + otherX) / 2, (y + otherY) / 2];
  return { middle, span: Math.max(Math.hypot(x - otherX, y - otherY), 1) };
}

/**
 * Whatever the first finger did was only the start of the pinch, so it is taken back.
 * @param {Pressed} first
 * @param {PointerEvent} second
 */
function startPinch({ gesture, latest }, second) {
  finish();
  store.revoke(gesture);
  const fingers = new Map([latest, second].map((event) => [event.pointerId, pixelUnder(event)]));
  const { middle, span } = gripOf(fingers);
  pinch = { fingers, span, moveView: holdView(middle, Symbol("pinch")) };
}

/** @param {PointerEvent} event */
function press(event) {
  if (event.button || !isReady()) return;
  event.preventDefault();
  if (event.pointerType === "touch" && !event.isPrimary && (pressed || pinch)) {
    if (!pressed) return;
    const together = !pressed.moved || event.timeStamp - pressed.first.timeStamp < TOGETHER_MS;
    if (together || pressed.stroke.loose) startPinch(pressed, event);
    return;
  }
  if (pressed || pinch) finish();
  if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
  if (event.isTrusted) byId("plane").setPointerCapture(event.pointerId);
  const gesture = Symbol("stroke");
  const stroke = useTool({ pixel: pixelUnder(event), reach: reachOf(event), gesture });
  pressed = { stroke, gesture, first: event, latest: event, moved: false };
}

/** @param {PointerEvent} event */
function hover(event) {
  const pixel = pixelUnder(event);
  const target = toolGrabs() ? targetAt(pixel, reachOf(event)) : null;
  const handle = target && target.kind !== "point" ? target.handle : undefined;
  const point = handle || stage.frame.locked ? undefined : pointsWithin(pixel, reachOf(event)).at(0);
  byId("plane").classList.toggle("grabbable", target !== null);
  lightRing(handle?.id);
  stage.hover(point?.row ?? null);
}

/**
 * @param {Pinch} pinch
 * @param {PointerEvent} event
 */
function movePinch({ fingers, span, moveView }, event) {
  if (!fingers.has(event.pointerId)) return;
  const grip = gripOf(fingers.set(event.pointerId, pixelUnder(event)));
  stage.dragging = true;
  moveView(grip.middle, span / grip.span);
}

/** @param {PointerEvent} event */
function move(event) {
  if (!isReady()) return;
  if (pinch) return movePinch(pinch, event);
  if (!pressed) return hover(event);
  const { stroke, first } = pressed;
  if (event.pointerId !== first.pointerId) return;
  pressed.latest = event;
  if (!pressed.moved) {
    const travelled = Math.hypot(event.clientX - first.clientX, event.clientY - first.clientY);
    if (travelled <= (stroke.loose ? LOOSE_CLICK_PIXELS : pixelsFor(event).dragsAfter)) return;
    pressed.moved = true;
    stage.hover(null);
  }
  if (stroke.loose && event.pointerType === "touch") return;
  stage.dragging = true;
  stroke.move(pixelUnder(event));
}

/** @param {PointerEvent} event */
function release(event) {
  if (pinch?.fingers.has(event.pointerId)) return finish();
  if (event.pointerId !== pressed?.first.pointerId) return;
  if (event.type === "pointerup" && !pressed.moved) pressed.stroke.click?.();
  finish();
}

function finish() {
  pressed?.stroke.end?.();
  pressed = null;
  pinch = null;
  stage.held = null;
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
  stage.hover(null);
}

export function startPointer() {
  const plane = byId("plane");
  plane.addEventListener("pointerdown", press, true);
  plane.addEventListener("pointermove", move);
  plane.addEventListener("pointerup", release);
  plane.addEventListener("pointercancel", release);
  plane.addEventListener("pointerleave", leave);
  document.addEventListener("keydown", cancelDrag, true);
  plane.addEventListener("touchstart", claimTouch, { capture: true, passive: false });
  plane.addEventListener("touchmove", claimTouch, { capture: true, passive: false });
  // Plotly, underneath, only shows hovers.
  for (const type of ["mousedown", "touchstart"]) {
    plane.addEventListener(type, (event) => event.stopPropagation(), { capture: true, passive: true });
  }
}
