// Between a figure's pixels and its coordinates. All of it needs a figure that has been drawn.
/** @import { FigureName, Pair } from "#wire" */
import { currentScene } from "#edit/state/model.js";
import { shown } from "#show/points.js";
import { clamp, known } from "#show/values.js";
import { viewer } from "#show/viewer.js";

const EDGE_PIXELS = 6;
let isWhole = false;

/** @param {boolean} whole Whether the pointer puts things at whole numbers only. */
export function keepToWholeNumbers(whole) {
  isWhole = whole;
}

/** @param {FigureName} figure */
export function scalesOf(figure = "plane") {
  return known(viewer.figures[figure].scales);
}

/** Whether the plane is a number line. */
export function isFlat() {
  return Boolean(viewer.view?.flat);
}

/**
 * @param {Pair} place
 * @param {FigureName} figure
 * @returns {Pair}
 */
export function pixelOf([x, y], figure = "plane") {
  return [scalesOf(figure).x(x), scalesOf(figure).y(y)];
}

/**
 * A handle on the very edge would be half hidden, or dropped as out of view.
 * @param {Pair} pixel
 * @param {FigureName} figure
 * @returns {Pair}
 */
export function keptInside([x, y], figure = "plane") {
  const [width, height] = viewer.figures[figure].size;
  return [clamp(x, EDGE_PIXELS, width - EDGE_PIXELS), clamp(y, EDGE_PIXELS, height - EDGE_PIXELS)];
}

/**
 * The roundest number within half a pixel, which keeps sums by hand short.
 * @param {number} value
 * @param {number} perPixel
 */
function rounded(value, perPixel) {
  for (let power = Math.ceil(Math.log10(perPixel)) + 1; ; power--) {
    const candidate = Number(`${Math.round(value / 10 ** power)}e${power}`);
    if (Math.abs(candidate - value) <= perPixel / 2) return candidate;
    if (10 ** power < perPixel) return value;
  }
}

/**
 * @param {Pair} pixel
 * @returns {Pair}
 */
export function placeAt(pixel) {
  const { toData, perPixel } = scalesOf();
  const [x, y] = toData(pixel);
  if (isWhole) return [Math.round(x) + 0, Math.round(y) + 0];
  return [rounded(x, perPixel[0]), rounded(y, perPixel[1])];
}

/**
 * @param {Pair} pixel
 * @param {Pair} start
 * @param {Pair} end
 */
export function distanceToSegment([x, y], [startX, startY], [endX, endY]) {
  const across = endX - startX;
  const down = endY - startY;
  const along = ((x - startX) * across + (y - startY) * down) / (across ** 2 + down ** 2 || 1);
  const share = clamp(along, 0, 1);
  return Math.sqrt((x - startX - share * across) ** 2 + (y - startY - share * down) ** 2);
}

/**
 * Near a pixel, or near the stroke from there to `end`. The nearest first, and of equals the newest.
 * @param {Pair} pixel
 * @param {number} reach
 */
export function pointsWithin(pixel, reach, end = pixel) {
  const scene = currentScene();
  const flat = isFlat();
  /** @type {{ row: number, distance: number }[]} */
  const found = [];
  scene.points.forEach((point, row) => {
    const distance = distanceToSegment(pixelOf(shown(scene, point, flat)), pixel, end);
    if (distance <= reach) found.push({ row, distance });
  });
  return found.sort((a, b) => a.distance - b.distance || b.row - a.row);
}
