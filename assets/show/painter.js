// The live layer: paints the Plotly dicts of playground/_draw on a canvas, where Plotly would.
/** @import { Layout, Trace } from "#wire" */
/** @import { Scales } from "#show/scales.js" */
/** @import { Context } from "#show/symbols.js" */
import { hatch } from "#show/hatch.js";
import { paintImages } from "#show/images.js";
import { scalesOf } from "#show/scales.js";
import { traceSymbol } from "#show/symbols.js";
import { known } from "#show/values.js";

/**
 * @typedef {{ data: Trace[], layout: Layout }} Drawing
 * @typedef {{ size: number, color: string, weight?: number, shadow?: string }} Font
 * @typedef {{ xs: number[], ys: number[] }} Pixels A gap in a path is NaN.
 */

// How many points are worth a canvas of their own: at once, and when seen a second time.
const CROWD = { first: 300, again: 30 };
const CLEAR = "rgba(0,0,0,0)";
/** @type {Record<string, CanvasTextAlign>} */
const ALIGN = { left: "right", center: "center", right: "left" };
/** @type {Record<string, number>} */
const SIGN = { left: -1, top: -1, center: 0, middle: 0, right: 1, bottom: 1 };
/** @type {Record<string, string>} */
const ENTITIES = { "&lt;": "<", "&gt;": ">", "&amp;": "&", "&#36;": "$", "&#37;": "%" };

/**
 * By each crowd's array of x.
 * @type {WeakMap<number[], { key: string, canvas?: OffscreenCanvas }>}
 */
const crowds = new WeakMap();

/**
 * @param {Context} context
 * @param {string} text
 * @param {number} x
 * @param {number} y
 * @param {Font} font
 * @param {CanvasTextAlign} align
 * @param {Layout} layout
 */
function write(context, text, x, y, font, align, layout) {
  const words = text.replace(/&(lt|gt|amp|#3[67]);/g, (entity) => ENTITIES[entity]);
  context.font = `${font.weight ?? 400} ${font.size}px ${layout.font.family}`;
  context.textAlign = align;
  if (font.shadow) {
    context.strokeStyle = layout.plot_bgcolor;
    context.lineWidth = 2.5;
    context.lineJoin = "round";
    context.strokeText(words, x, y);
  }
  context.fillStyle = font.color;
  context.fillText(words, x, y);
}

/**
 * @param {Context} context
 * @param {Layout} layout
 * @param {"x" | "y"} name
 * @param {Scales} scales
 */
function paintAxis(context, layout, name, scales) {
  const { left, top, width, height } = scales.box;
  const axis = layout[`${name}axis`];
  const across = name === "x";
  const start = across ? left : top;
  const end = start + (across ? width : height);
  /** @param {number} at */
  const isInside = (at) => at >= start - 0.5 && at <= end + 0.5;
  /** @type {(at: number, colour: string) => void} */
  const rule = (at, colour) => {
    context.fillStyle = colour;
    if (across) context.fillRect(Math.round(at - 0.5), top, 1, height);
    else context.fillRect(left, Math.round(at - 0.5), width, 1);
  };
  const font = axis.tickfont;
  for (const [i, value] of axis.tickvals.entries()) {
    const at = scales[name](value);
    if (!isInside(at)) continue;
    rule(at, axis.gridcolor);
    if (axis.showticklabels === false) continue;
    if (across) write(context, axis.ticktext[i], at, top + height + font.size + 1, font, "center", layout);
    else write(context, axis.ticktext[i], left - 1, at + 0.35 * font.size, font, "right", layout);
  }
  const zero = scales[name](0);
  if (axis.zeroline && isInside(zero)) rule(zero, axis.zerolinecolor);
}

/**
 * @param {Context} context
 * @param {Layout} layout
 * @param {Scales} scales
 */
function paintTitles(context, layout, { box }) {
  for (const { text, x, y, xanchor, yshift, font } of layout.annotations ?? []) {
    const inset = xanchor === "left" ? 1 : -1;
    const baseline = box.top + (1 - y) * box.height - yshift + font.size + 1;
    write(context, text, box.left + x * box.width + inset, baseline, font, xanchor, layout);
  }
}

/**
 * @param {Trace} trace
 * @param {Scales} scales
 * @returns {Pixels}
 */
function pixelsOf(trace, scales) {
  /** @type {(values: (number | null)[], scale: (value: number) => number) => number[]} */
  const scaled = (values, scale) => values.map((value) => (value === null ? NaN : scale(value)));
  return { xs: scaled(trace.x, scales.x), ys: scaled(trace.y, scales.y) };
}

/**
 * @param {Context} context
 * @param {Pixels} pixels
 */
function outline(context, { xs, ys }) {
  context.beginPath();
  xs.forEach((x, i) => {
    if (Number.isNaN(x)) return;
    if (i && !Number.isNaN(xs[i - 1])) context.lineTo(x, ys[i]);
    else context.moveTo(x, ys[i]);
  });
}

/**
 * @param {Context} context
 * @param {Trace} trace
 * @param {Pixels} pixels
 */
function paintMarkers(context, { marker }, { xs, ys }) {
  const { color, size, symbol, line, angleref } = marker;
  context.fillStyle = color;
  context.strokeStyle = line.color;
  context.lineWidth = line.width;
  xs.forEach((x, i) => {
    if (Number.isNaN(x)) return;
    const angle = angleref && i ? Math.atan2(ys[i] - ys[i - 1], x - xs[i - 1]) : 0;
    traceSymbol(context, symbol, x, ys[i], (size[i] ?? size) / 2, angle);
    if (color !== CLEAR) context.fill();
    if (line.width) context.stroke();
  });
}

/**
 * @param {Context} context
 * @param {Trace} trace
 * @param {Pixels} pixels
 * @param {Layout} layout
 */
function paintTexts(context, { text, textposition, textfont, marker }, { xs, ys }, layout) {
  const [up, across] = textposition.split(" ");
  const gap = marker.size ? marker.size / 1.6 + 1 : 0;
  const drop = 0.75 * textfont.size + SIGN[up] * gap + ((SIGN[up] - 1) * textfont.size) / 2;
  for (const [i, words] of text.entries()) {
    write(context, words, xs[i] + SIGN[across] * gap, ys[i] + drop, textfont, ALIGN[across], layout);
  }
}

/**
 * A crowd that has not moved is painted once, then stamped. Returns whether it was.
 * @param {CanvasRenderingContext2D} context
 * @param {Trace} trace
 * @param {Scales} scales
 */
function stampCrowd(context, trace, scales) {
  const { width, height } = context.canvas;
  const key = scales.key + width + JSON.stringify(trace.marker);
  const earlier = crowds.get(trace.x);
  const crowd = earlier?.key === key ? earlier : { key };
  crowds.set(trace.x, crowd);
  if (trace.x.length <= (crowd === earlier ? CROWD.again : CROWD.first)) return false;
  if (!crowd.canvas) {
    crowd.canvas = new OffscreenCanvas(width, height);
    const own = known(crowd.canvas.getContext("2d"));
    own.setTransform(context.getTransform());
    paintMarkers(own, trace, pixelsOf(trace, scales));
  }
  context.drawImage(crowd.canvas, 0, 0, width / devicePixelRatio, height / devicePixelRatio);
  return true;
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Trace} trace
 * @param {Layout} layout
 * @param {Scales} scales
 */
function paintMark(context, trace, layout, scales) {
  const { line } = trace;
  context.globalAlpha = trace.opacity ?? 1;
  if (trace.meta?.points !== undefined && stampCrowd(context, trace, scales)) return;
  if (trace.meta?.room) paintImages(context, trace, scales);
  const pixels = pixelsOf(trace, scales);
  if (trace.fill || line) outline(context, pixels);
  if (trace.fillpattern) hatch(context, trace.fillpattern, scales.box);
  else if (trace.fill) {
    context.fillStyle = trace.fillcolor;
    context.fill();
  }
  if (line) {
    context.strokeStyle = line.color;
    context.lineWidth = line.width;
    context.lineJoin = "round";
    context.setLineDash(line.dash === "solid" ? [] : line.dash.split(",").map(parseFloat));
    context.stroke();
    context.setLineDash([]);
  }
  if (trace.mode.includes("text")) paintTexts(context, trace, pixels, layout);
  else if (trace.marker) paintMarkers(context, trace, pixels);
}

/**
 * Returns the scales that it used.
 * @param {HTMLCanvasElement} canvas
 * @param {Drawing} drawing
 * @param {number} width
 * @param {number} height
 */
export function paint(canvas, { data, layout }, width, height) {
  const deviceWidth = Math.round(width * devicePixelRatio);
  const deviceHeight = Math.round(height * devicePixelRatio);
  if (canvas.width !== deviceWidth || canvas.height !== deviceHeight) {
    canvas.width = deviceWidth;
    canvas.height = deviceHeight;
  }
  const context = known(canvas.getContext("2d", { alpha: false }));
  const scales = scalesOf(layout, width, height);
  context.save();
  context.scale(devicePixelRatio, devicePixelRatio);
  context.fillStyle = layout.paper_bgcolor;
  context.fillRect(0, 0, width, height);
  paintAxis(context, layout, "x", scales);
  paintAxis(context, layout, "y", scales);
  paintTitles(context, layout, scales);
  context.beginPath();
  context.rect(scales.box.left, scales.box.top, scales.box.width, scales.box.height);
  context.clip();
  for (const trace of data) {
    if (trace.x.length) paintMark(context, trace, layout, scales);
  }
  context.restore();
  return scales;
}
