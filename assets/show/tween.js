// The picture between two frames: marks with the same uid glide, and the rest fade.
/** @import { Trace } from "#wire" */
/** @import { Drawing } from "#show/painter.js" */

/** @typedef {number | null | (number | null)[]} Coordinate A number, a gap, or a surface's row. */

/**
 * @param {Coordinate | Coordinate[]} from
 * @param {Coordinate | Coordinate[]} to
 * @returns {boolean}
 */
function sameShape(from, to) {
  if (!Array.isArray(from)) return (from === null) === (to === null);
  return Array.isArray(to) && from.length === to.length && from.every((item, i) => sameShape(item, to[i]));
}

/**
 * @param {Coordinate | Coordinate[]} from
 * @param {Coordinate | Coordinate[]} to
 * @param {number} share
 * @returns {unknown}
 */
function mixed(from, to, share) {
  if (typeof from === "number" && typeof to === "number") return from + (to - from) * share;
  if (Array.isArray(from) && Array.isArray(to)) return from.map((item, i) => mixed(item, to[i], share));
  return null;
}

/**
 * @param {Trace} trace
 * @param {number} share
 */
function faded(trace, share) {
  return { ...trace, opacity: (trace.opacity ?? 1) * share };
}

/**
 * @param {Trace} from
 * @param {Trace} to
 * @param {number} share
 */
function glided(from, to, share) {
  /** @type {Trace} */
  const trace = { ...to, opacity: mixed(from.opacity ?? 1, to.opacity ?? 1, share) };
  for (const axis of ["x", "y", "z"]) {
    if (to[axis]) trace[axis] = mixed(from[axis], to[axis], share);
  }
  return trace;
}

/**
 * @param {Drawing | null} from
 * @param {Drawing | null} to
 * @param {number} share
 * @returns {Drawing | null}
 */
export function tween(from, to, share) {
  if (!from || !to || JSON.stringify(from.layout) !== JSON.stringify(to.layout)) return to;
  const fades = !to.layout.scene;
  const leaving = new Set(from.data);
  const data = to.data.map((trace) => {
    if (leaving.delete(trace)) return trace;
    const twin = trace.uid && from.data.find(({ uid }) => uid === trace.uid);
    if (twin && sameShape(twin.x, trace.x)) {
      leaving.delete(twin);
      return glided(twin, trace, share);
    }
    return fades ? faded(trace, share) : trace;
  });
  const fading = fades ? [...leaving].map((trace) => faded(trace, 1 - share)) : [];
  return { data: [...fading, ...data], layout: to.layout };
}

/**
 * The same picture in another drawing's coordinates, so that its marks can glide there.
 * @param {Drawing} drawing
 * @param {Drawing} other
 * @returns {Drawing}
 */
export function intoAxes(drawing, { layout }) {
  /** @type {(values: (number | null)[], axis: string) => (number | null)[]} */
  const moved = (values, axis) => {
    const [oldLow, oldHigh] = drawing.layout[axis].range;
    const [low, high] = layout[axis].range;
    const scale = (high - low) / (oldHigh - oldLow);
    return values.map((value) => (value === null ? null : low + (value - oldLow) * scale));
  };
  /** @type {(size: number, axis: string) => number} */
  const resized = (size, axis) => {
    const [start, end] = moved([0, size], axis);
    return Number(end) - Number(start);
  };
  const data = drawing.data.map((trace) => {
    const placed = { ...trace, x: moved(trace.x, "xaxis"), y: moved(trace.y, "yaxis") };
    if (!trace.meta?.room) return placed;
    const [width, height] = trace.meta.room;
    return { ...placed, meta: { ...trace.meta, room: [resized(width, "xaxis"), resized(height, "yaxis")] } };
  });
  return { data, layout };
}
