// Loading plotly.js, and putting a drawing as Plotly needs it.
/** @import { Camera, Pair, Trace } from "#wire" */
/** @import { Drawing } from "#show/painter.js" */
import { element } from "#show/dom.js";
import { layoutImages } from "#show/images.js";
import { look } from "#show/look.js";
import { known } from "#show/values.js";

/** @typedef {{ trace: Trace, index: number }} Marker One point of a mark. */

const OPTIONS = { displayModeBar: false, showSendToCloud: false, doubleClick: false, showTips: false };
/** @type {Record<string, string>} */
const OPPOSITE = { top: "bottom", bottom: "top", left: "right", right: "left" };

let address = "";
/** @type {Promise<Plotly> | null} */
let loading = null;
/** @type {boolean | null} */
let webgl = null;

/**
 * An exported page holds plotly.js, and needs no address.
 * @param {string} given
 */
export function findPlotlyAt(given) {
  address = given;
}

export function loadPlotly() {
  loading ??= new Promise((resolve, reject) => {
    if (window.Plotly) return resolve(window.Plotly);
    const load = () => resolve(known(window.Plotly));
    const error = () => {
      loading = null;
      reject(new Error("plotly.js could not be loaded."));
    };
    document.head.append(element("script", { src: address, load, error }));
  });
  return loading;
}

export function hasWebGL() {
  if (webgl === null) {
    const context = document.createElement("canvas").getContext("webgl");
    webgl = Boolean(context);
    context?.getExtension("WEBGL_lose_context")?.loseContext();
  }
  return webgl;
}

/** @param {Trace} trace */
function isLabelInSpace({ type, mode }) {
  return type === "scatter3d" && mode === "text";
}

/**
 * WebGL text changes size from one redraw to the next; annotations do not.
 * @param {Trace} label
 */
function annotation(label) {
  const [up, across] = label.textposition.split(" ");
  return {
    x: label.x[0],
    y: label.y[0],
    z: label.z[0],
    text: label.text[0],
    opacity: label.opacity,
    font: { ...label.textfont, weight: 600 },
    showarrow: false,
    xanchor: OPPOSITE[across] ?? across,
    yanchor: OPPOSITE[up] ?? up,
  };
}

/** @param {Marker | null} hovered */
function ringInSpace(hovered) {
  /** @param {string} axis */
  const along = (axis) => (hovered ? [hovered.trace[axis][hovered.index]] : []);
  return {
    type: "scatter3d",
    mode: "markers",
    name: "hovered",
    hoverinfo: "skip",
    x: along("x"),
    y: along("y"),
    z: along("z"),
    marker: { symbol: "circle-open", size: 11, color: look.colour(look.style.accent) },
  };
}

/**
 * Plotly writes into what it is given, so it gets copies.
 * @param {Drawing} drawing
 * @param {{ size: Pair, camera: Camera | null, hovered: Marker | null }} setting
 * @returns {PlotlyFigure}
 */
export function forPlotly(drawing, { size, camera, hovered }) {
  const layout = structuredClone(drawing.layout);
  layout.width = size[0];
  layout.height = size[1];
  layout.images = drawing.data.flatMap(layoutImages);
  /** @type {Trace[]} */
  const data = drawing.data
    .filter((trace) => !isLabelInSpace(trace))
    .map((trace) => ({ ...trace, uid: undefined }));
  if (layout.scene) {
    layout.scene.annotations = drawing.data.filter(isLabelInSpace).map(annotation);
    if (camera) layout.scene.camera = structuredClone(camera);
    layout.scene.dragmode = false;
    data.push(ringInSpace(hovered));
  }
  return { data, layout, config: OPTIONS };
}
