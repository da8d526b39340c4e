// What lies under the pointer, and what dragging it does. Hovering and pressing ask the same question.
/** @import { Handle, Pair } from "#wire" */
/** @import { Gesture } from "#edit/state/store.js" */
/** @import { Move, Press } from "#edit/plane/tools.js" */
import {
  dragHandle,
  isRoundAPoint,
  pathNear,
  POINT_PIXELS,
  RIM_PIXELS,
  ringNear,
} from "#edit/plane/handles.js";
import { isFlat, keptInside, pixelOf, placeAt, pointsWithin } from "#edit/plane/plane.js";
import { currentScene, store } from "#edit/state/model.js";
import { look } from "#show/look.js";
import { stored } from "#show/points.js";
import { viewer } from "#show/viewer.js";

/** @typedef {{ kind: "ring" | "rim" | "path", handle: Handle } | { kind: "point", row: number }} Target */

const CLOSE_SHARE_OF_REACH = 0.7;
// Among more points than this, nobody is aiming at one of them.
const CROWD = 6;

/**
 * The ring that a press could take, and by how many pixels the press misses it.
 * @param {Pair} pixel
 * @param {number} reach
 * @returns {{ kind: "ring" | "rim", handle: Handle, miss: number } | null}
 */
function ringAt(pixel, reach) {
  const rim = RIM_PIXELS * look.scale;
  const close = CLOSE_SHARE_OF_REACH * reach;
  const near = ringNear(pixel, rim + close);
  if (!near) return null;
  const { handle, distance } = near;
  if (!isRoundAPoint(handle)) return distance <= reach + 2 ? { kind: "ring", handle, miss: distance } : null;
  return { kind: "rim", handle, miss: distance < close ? Infinity : Math.abs(distance - rim) };
}

/**
 * A press on a point takes the point. Beside one it takes the nearer of point and ring, or else a line.
 * @param {Pair} pixel
 * @param {number} reach
 * @returns {Target | null}
 */
export function targetAt(pixel, reach) {
  const ring = ringAt(pixel, reach);
  const points = viewer.frame.locked ? [] : pointsWithin(pixel, reach);
  const point = points.at(0);
  if (point) {
    const isOnPoint = point.distance <= POINT_PIXELS * look.scale && points.length <= CROWD;
    if (!ring || isOnPoint || point.distance <= ring.miss) return { kind: "point", row: point.row };
  }
  if (ring) return { kind: ring.kind, handle: ring.handle };
  const path = pathNear(pixel, CLOSE_SHARE_OF_REACH * reach);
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
  // Held by its rim or its path, a handle moves as far as the pointer does, and so never jumps.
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
    viewer.held = currentScene().points.length + fromEnd;
    store.editPoints((points) => {
      const old = points.at(fromEnd);
      return old ? points.with(fromEnd, [x, flat ? old[1] : y, old[2]]) : null;
    }, gesture);
  };
}
