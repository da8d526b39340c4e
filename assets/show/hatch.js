// Plotly's striped fills, on a canvas.
/** @import { Box } from "#show/scales.js" */
import { known } from "#show/values.js";

/** @typedef {{ shape: string, size: number, solidity: number, fgcolor: string, fgopacity: number }} Hatching */

/** @type {Record<string, number[]>} */
const LEANS = { "/": [-1], "\\": [1], x: [-1, 1] };

/**
 * Stripes are slow to stroke, so each canvas keeps a sheet of each shape to fill with.
 * @type {WeakMap<HTMLCanvasElement, Record<string, { key: string, pattern: CanvasPattern }>>}
 */
const sheets = new WeakMap();

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Hatching} hatching
 * @param {Box} box
 */
function stripes(context, { shape, size, solidity, fgcolor }, { left, top, width, height }) {
  const sheet = known(new OffscreenCanvas(context.canvas.width, context.canvas.height).getContext("2d"));
  sheet.setTransform(context.getTransform());
  sheet.strokeStyle = fgcolor;
  sheet.lineWidth = size * (shape === "x" ? 1 - Math.sqrt(1 - solidity) : solidity);
  const period = size * Math.SQRT2;
  for (let x = left - Math.ceil(height / period) * period; x < left + width + height; x += period) {
    for (const lean of LEANS[shape]) {
      // One by one, since a path of many stripes is slower to stroke.
      sheet.beginPath();
      sheet.moveTo(x, top);
      sheet.lineTo(x + lean * height, top + height);
      sheet.stroke();
    }
  }
  const pattern = known(context.createPattern(sheet.canvas, "repeat"));
  pattern.setTransform(context.getTransform().inverse());
  return pattern;
}

/**
 * Fills the context's path.
 * @param {CanvasRenderingContext2D} context
 * @param {Hatching} hatching
 * @param {Box} box
 */
export function hatch(context, hatching, box) {
  const own = sheets.get(context.canvas) ?? {};
  sheets.set(context.canvas, own);
  const key = JSON.stringify([hatching, box, context.canvas.width]);
  if (own[hatching.shape]?.key !== key) {
    own[hatching.shape] = { key, pattern: stripes(context, hatching, box) };
  }
  context.save();
  context.globalAlpha *= hatching.fgopacity;
  context.fillStyle = own[hatching.shape].pattern;
  context.fill();
  context.restore();
}
