// Marks that are square images, as playground/_draw/images.py spells them, for both painters.
/** @import { Trace } from "#wire" */
/** @import { Scales } from "#show/scales.js" */
import { element } from "#show/dom.js";
import { known } from "#show/values.js";

/** @typedef {{ canvas: HTMLCanvasElement, address?: string }} Sprite */

const DARKEST = 16;
// An image is enlarged to about this many pixels, so that no viewer blurs its squares.
const PIXELS = 96;
const MOST_KEPT = 800;
const CENTRED = { xref: "x", yref: "y", xanchor: "center", yanchor: "middle", layer: "below" };
/** @type {Map<string, Sprite>} */
const sprites = new Map();

/**
 * @param {string} ink A letter for each pixel.
 * @param {string} colour
 */
export function imageOf(ink, colour) {
  const side = Math.round(Math.sqrt(ink.length));
  const times = Math.max(Math.floor(PIXELS / side), 1);
  const canvas = element("canvas", { width: side * times, height: side * times });
  const context = known(canvas.getContext("2d", { willReadFrequently: true }));
  context.fillStyle = colour;
  for (let i = 0; i < ink.length; i++) {
    if (ink[i] === "0") continue;
    context.globalAlpha = parseInt(ink[i], DARKEST + 1) / DARKEST;
    context.fillRect((i % side) * times, Math.floor(i / side) * times, times, times);
  }
  return canvas;
}

/**
 * @param {string} ink
 * @param {string} colour
 */
function spriteOf(ink, colour) {
  const key = colour + ink;
  const sprite = sprites.get(key) ?? { canvas: imageOf(ink, colour) };
  // A Map keeps its order, so the first is the one that has gone unused for longest.
  sprites.delete(key);
  sprites.set(key, sprite);
  if (sprites.size > MOST_KEPT) sprites.delete(known(sprites.keys().next().value));
  return sprite;
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Trace} trace
 * @param {Scales} scales
 */
export function paintImages(context, { x, y, meta }, scales) {
  const size = Math.min(meta.room[0] / scales.perPixel[0], meta.room[1] / scales.perPixel[1]);
  for (const i of meta.pictured) {
    const { canvas } = spriteOf(meta.rows.inks[i], meta.colour);
    context.drawImage(canvas, scales.x(x[i]) - size / 2, scales.y(y[i]) - size / 2, size, size);
  }
}

/**
 * Plotly has images only in its layout.
 * @param {Trace} trace
 * @returns {object[]}
 */
export function layoutImages({ x, y, meta, opacity = 1 }) {
  if (!meta?.room) return [];
  const [sizex, sizey] = meta.room;
  const common = { ...CENTRED, sizex, sizey, opacity };
  return meta.pictured.map((/** @type {number} */ i) => {
    const sprite = spriteOf(meta.rows.inks[i], meta.colour);
    sprite.address ??= sprite.canvas.toDataURL();
    return { ...common, source: sprite.address, x: x[i], y: y[i] };
  });
}
