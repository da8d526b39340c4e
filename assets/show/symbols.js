// Plotly's marker shapes at radius 1, as flat lists of corners.
/** @import { Point } from "#wire" */
import { element } from "#show/dom.js";
import { look } from "#show/look.js";
import { known } from "#show/values.js";

/** @typedef {CanvasRenderingContext2D | OffscreenCanvasRenderingContext2D} Context */

/**
 * @param {number[]} corners
 * @param {number} angle
 */
function turned(corners, angle) {
  const cos = Math.cos(angle);
  const sin = Math.sin(angle);
  const result = [];
  for (let i = 0; i < corners.length; i += 2) {
    result.push(corners[i] * cos - corners[i + 1] * sin, corners[i] * sin + corners[i + 1] * cos);
  }
  return result;
}

const HALF_BASE = 2 / Math.sqrt(3);
const TRIANGLE = [-HALF_BASE, 0.5, HALF_BASE, 0.5, 0, -1];
const CROSS = [0, 1, 2, 3].flatMap((arm) => turned([1.2, -0.4, 1.2, 0.4, 0.4, 0.4], (arm * Math.PI) / 2));
const BARB = 2 * Math.cos(Math.PI / 2.5);
const SHAFT = 2 * Math.sin(Math.PI / 2.5);

/** @type {Record<string, number[] | undefined>} */
const SHAPES = {
  square: [1, 1, -1, 1, -1, -1, 1, -1],
  diamond: [1.3, 0, 0, 1.3, -1.3, 0, 0, -1.3],
  "diamond-tall": [0, 1.4, 0.7, 0, 0, -1.4, -0.7, 0],
  "triangle-up": TRIANGLE,
  "triangle-right": turned(TRIANGLE, Math.PI / 2),
  "triangle-down": turned(TRIANGLE, Math.PI),
  "triangle-left": turned(TRIANGLE, -Math.PI / 2),
  cross: CROSS,
  x: turned(CROSS, Math.PI / 4),
  hourglass: [1, 1, -1, 1, 1, -1, -1, -1],
  bowtie: [1, 1, 1, -1, -1, 1, -1, -1],
  arrow: [0, 0, -SHAFT, BARB, -SHAFT, -BARB],
};

/**
 * Makes the symbol the context's path. Any that is not listed is a circle.
 * @param {Context} context
 * @param {string} symbol
 * @param {number} x
 * @param {number} y
 * @param {number} radius
 */
export function traceSymbol(context, symbol, x, y, radius, angle = 0) {
  context.beginPath();
  const shape = SHAPES[symbol];
  if (!shape) return context.arc(x, y, radius, 0, 2 * Math.PI);
  const corners = angle ? turned(shape, angle) : shape;
  for (let i = 0; i < corners.length; i += 2) {
    context.lineTo(x + radius * corners[i], y + radius * corners[i + 1]);
  }
  context.closePath();
}

/**
 * @param {readonly Point[]} points With coordinates from 0 to 100.
 * @param {number} pixels
 * @param {number} radius
 */
export function smallPicture(points, pixels, radius) {
  const canvas = element("canvas", { width: 2 * pixels, height: 2 * pixels, "aria-hidden": true });
  const context = known(canvas.getContext("2d"));
  context.scale(pixels / 50, pixels / 50);
  for (const [x, y, k] of points) {
    context.fillStyle = look.colour(look.style.colours[k]);
    traceSymbol(context, look.style.symbols[k], x, 100 - y, radius);
    context.fill();
  }
  return canvas;
}

/** @param {number} k */
export function classSymbol(k) {
  return smallPicture([[50, 50, k]], 12, 38);
}
