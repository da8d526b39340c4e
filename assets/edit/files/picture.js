// A figure as an SVG or PNG file. Plotly draws it afresh, so it has whatever the live layer carries.
/** @import { Figure } from "#show/figure.js" */
/** @import { Trace } from "#wire" */
import { config } from "#edit/base/config.js";
import { element } from "#show/dom.js";
import { loadPlotly } from "#show/plotly.js";
import { known } from "#show/values.js";

const PNG_SCALE = 3;
// A name may hold characters that XML forbids.
const NOT_XML = /[^\t\n\r\u0020-\uD7FF\uE000-\uFFFD\u{10000}-\u{10FFFF}]/gu;

/**
 * A picture cannot reach the page's fonts, so it carries its own.
 * @param {string} weight
 * @param {string} file
 */
async function fontFace(weight, file) {
  const response = await fetch(`${config.root}assets/fonts/${file}`);
  const bytes = new Uint8Array(await response.arrayBuffer());
  const data = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  return `@font-face{font-family:"Playground Text";font-weight:${weight};src:url(data:font/woff2;base64,${data})}`;
}

/** @param {Trace} trace */
function namesAClass({ meta, legendgroup }) {
  const isRowsAsDots = legendgroup === "points" && Boolean(meta?.rows) && !meta.room;
  return meta?.points !== undefined || isRowsAsDots;
}

/**
 * Away from the page, the classes need naming in the picture itself.
 * @param {PlotlyFigure} figure
 * @returns {PlotlyFigure}
 */
function withLegend(figure) {
  const data = figure.data.map((trace) => ({ ...trace, showlegend: namesAClass(trace) }));
  const bgcolor = figure.layout.paper_bgcolor.replace("rgb(", "rgba(").replace(")", ",0.78)");
  const legend = { x: 0.99, y: 0.9, xanchor: "right", yanchor: "top", traceorder: "normal", bgcolor };
  const showlegend = data.some((trace) => trace.showlegend);
  return { ...figure, data, layout: { ...figure.layout, legend, showlegend } };
}

/** @param {Figure} figure */
export async function svgOf(figure) {
  const Plotly = await loadPlotly();
  // A redraw that is due comes first.
  await new Promise(requestAnimationFrame);
  if (figure.excuse) throw new Error(figure.excuse);
  const options = { format: "svg", width: figure.size[0], height: figure.size[1], imageDataOnly: true };
  const markup = await Plotly.toImage(withLegend(figure.forPlotly()), options);
  const faces = await Promise.all([fontFace("400", "text.woff2"), fontFace("600 700", "text-bold.woff2")]);
  const withFonts = markup
    .replace(NOT_XML, "")
    .replace(/<\/svg>\s*$/, `<style>${faces.join("")}</style></svg>`);
  return new Blob([withFonts], { type: "image/svg+xml" });
}

/** @param {Figure} figure */
export async function pngOf(figure) {
  const image = element("img", { src: URL.createObjectURL(await svgOf(figure)) });
  await image.decode().finally(() => URL.revokeObjectURL(image.src));
  const canvas = new OffscreenCanvas(PNG_SCALE * image.width, PNG_SCALE * image.height);
  known(canvas.getContext("2d")).drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas.convertToBlob();
}
