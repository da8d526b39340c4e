// Dragging a handle in the second space, where there are no points to draw.
/** @import { Handle, Pair } from "#wire" */
/** @import { Gesture } from "#edit/state/store.js" */
import { dragHandle, lightRing, pathNear, placeFor, ringNear } from "#edit/plane/handles.js";
import { endDrag, store } from "#edit/state/model.js";
import { byId, findAll } from "#show/dom.js";
import { look } from "#show/look.js";
import { viewer } from "#show/viewer.js";

const REACH_PIXELS = 18;

/** @type {{ handle: Handle, gesture: Gesture, pointer: number } | null} */
let held = null;

/**
 * @param {PointerEvent} event
 * @returns {Pair}
 */
function pixelUnder({ clientX, clientY }) {
  const { left, top } = byId("side").getBoundingClientRect();
  return [clientX - left, clientY - top];
}

/** @param {PointerEvent} event */
function handleUnder(event) {
  if (!viewer.view) return undefined;
  const [pixel, reach] = [pixelUnder(event), REACH_PIXELS * look.scale];
  return (ringNear(pixel, reach, "side") ?? pathNear(pixel, reach, "side"))?.handle;
}

/** @param {PointerEvent} event */
function press(event) {
  const handle = event.button || held ? undefined : handleUnder(event);
  if (!handle) return;
  event.preventDefault();
  event.stopPropagation(); // or a 3-D view would turn as well
  if (event.isTrusted) byId("side").setPointerCapture(event.pointerId);
  findAll(`[data-handle="${handle.id}"]`, HTMLElement).at(0)?.focus({ preventScroll: true });
  held = { handle, gesture: Symbol("slide"), pointer: event.pointerId };
}

/** @param {PointerEvent} event */
function move(event) {
  if (!held) {
    const handle = handleUnder(event);
    byId("side").classList.toggle("grabbable", Boolean(handle));
    lightRing(handle?.id);
  } else if (event.pointerId === held.pointer) {
    viewer.dragging = true;
    dragHandle(held.handle.id, placeFor(held.handle, pixelUnder(event)), held.gesture);
  }
}

function release() {
  if (!held) return;
  held = null;
  endDrag();
}

/** @param {KeyboardEvent} event */
function cancel(event) {
  if (event.key !== "Escape" || !held) return;
  event.preventDefault();
  const { gesture } = held;
  release();
  store.revoke(gesture);
}

export function startSidePointer() {
  const side = byId("side");
  side.addEventListener("pointerdown", press, true);
  side.addEventListener("pointermove", move);
  side.addEventListener("pointerup", release);
  side.addEventListener("pointercancel", release);
  side.addEventListener("touchstart", (event) => held && event.preventDefault(), {
    capture: true,
    passive: false,
  });
  document.addEventListener("keydown", cancel, true);
}
