// What lies under the pointer, and what dragging it does. Hovering and pressing ask the same question.
/** @import { Handle, Pair } from "#wire" */
/** @import { Gesture } from "#edit/state/store.js" */
/** @import { Move, Press } from "#edit/plane/tools.js" */
import { dragHandle, pathNear, ringNear } from "#edit/plane/handles.js";
import { currentScene, store } from "#edit/state/model.js";
import { isFlat, keptInside, pixelOf, placeAt, pointsWithin } from "#edit/plane/plane.js";
import { look } from "#show/look.js";
import { stored } from "#show/points.js";
import { stage } from "#show/stage.js";

/** @typedef {{ kind: "ring" | "path", handle: Handle } | { kind: "point", row: number }} Target */

const RING_PIXELS = 10;
const PATH_SHARE_OF_REACH = 0.7;

/**
 * A ring wins over a point beneath it, and a point over a line that passes by.
 * @param {Pair} pixel
 * @param {number} reach
 * @returns {Target | null}
 */
export function targetAt(pixel, reach) {
  const ring = ringNear(pixel, reach + 2);
  const point = stage.frame.locked ? undefined : pointsWithin(pixel, reach).at(0);
  if (ring && ring.distance <= Math.max(RING_PIXELS * look.scale, point?.distance ?? Infinity)) {
    return { kind: "ring", handle: ring.handle };
  }
  if (point) return { kind: "point", row: point.row };
  const path = pathNear(pixel, PATH_SHARE_OF_REACH * reach);
  return path ? { kind: "path", handle: path.handle } : null;
}

/**
 * @param {Target} target
 * @param {Press} press
 * @returns {Move}
 */
export function dragOf(target, { pixel, gesture }) {
  if (target.kind === "point") return dragPoint(target.row, gesture);
  const { id, at, turns } = target.handle;
  if (target.kind === "ring") return (to) => dragHandle(id, placeAt(keptInside(to)), gesture);
  // Held by its path, a handle moves as far as the pointer does, and so never jumps.
  const [x, y] = turns ? pixel : pixelOf(at);
  return (to) => dragHandle(id, placeAt([x + to[0] - pixel[0], y + to[1] - pixel[1]]), gesture);
}

/**
 * Rows are counted from the end, since an action ahead in the queue may still change the start.
 * @param {number} row
 * @param {Gesture} gesture
 * @returns {Move}
 */
function dragPoint(row, gesture) {
  const fromEnd = row - currentScene().points.length;
  return (pixel) => {
    const [x, y] = stored(currentScene(), placeAt(pixel));
    const flat = isFlat();
    stage.held = currentScene().points.length + fromEnd;
    store.editPoints((points) => {
      const old = points.at(fromEnd);
      return old ? points.with(fromEnd, [x, flat ? old[1] : y, old[2]]) : null;
    }, gesture);
  };
}
