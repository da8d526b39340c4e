// One figure on the page: the live layer while it moves, and Plotly once it rests.
/** @import { Camera, FigureName, Pair } from "#wire" */
/** @import { Drawing } from "#show/painter.js" */
/** @import { Marker } from "#show/plotly.js" */
/** @import { Scales } from "#show/scales.js" */
import { byId, element } from "#show/dom.js";
import { emit } from "#show/events.js";
import { look } from "#show/look.js";
import { paint } from "#show/painter.js";
import { perspective } from "#show/perspective.js";
import { forPlotly, hasWebGL, loadPlotly } from "#show/plotly.js";
import { allowTurning } from "#show/turning.js";
import { known, reasonOf, sleep } from "#show/values.js";

/**
 * What a figure needs of the viewer.
 * @typedef {object} Host
 * @property {() => boolean} isMoving
 * @property {() => Camera | null} camera
 * @property {(row: number | null) => void} hover
 * @property {() => void} redraw
 */

const MOST_SVG_MARKERS = 1200;
// While things move, 3-D may take this share of the time, so that the plane stays quick.
const SPACE_SHARE = 0.3;
const LONGEST_PAUSE_MS = 600;
const NO_WEBGL =
  "This 3-D view needs WebGL, which this browser lacks or has turned off. The rest still works.";

function nextPaint() {
  return new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
}

/**
 * @param {Drawing | null} a
 * @param {Drawing | null} b
 */
function isSame(a, b) {
  if (!a || !b) return a === b;
  if (a.layout !== b.layout || a.data.length !== b.data.length) return false;
  return a.data.every((trace, i) => trace === b.data[i]);
}

/** @param {Drawing} drawing */
function countMarkers({ data }) {
  return data.reduce((sum, trace) => sum + (trace.mode === "markers" ? trace.x.length : 0), 0);
}

export class Figure {
  /**
   * What is on show.
   * @type {Drawing | null}
   */
  figure = null;
  /** @type {Scales | null} */
  scales = null;
  /** @type {Pair} */
  size = [0, 0];

  #name;
  #host;
  #plot = element("div", { class: "plotly-layer", "aria-hidden": true });
  #canvas = element("canvas", { class: "live-layer", "aria-hidden": true });
  #ring = element("div", { class: "hover-ring", hidden: "" });
  #excuse = element("p", { class: "excuse", hidden: "" }, NO_WEBGL);
  /** @type {number | null} */
  #hoveredRow = null;
  /** @type {Drawing | null} */
  #plotted = null;
  /** @type {Promise<void> | null} */
  #plotting = null;
  /** @type {Camera | null} */
  #plottedCamera = null;
  #hasFoundWebGL = false;

  /**
   * @param {FigureName} name Also the id of its element.
   * @param {Host} host
   */
  constructor(name, host) {
    this.#name = name;
    this.#host = host;
  }

  get #node() {
    return byId(this.#name);
  }

  get #isSpace() {
    return Boolean(this.figure?.layout.scene);
  }

  /** @returns {Camera | null} */
  get #camera() {
    return this.#isSpace ? (this.#host.camera() ?? known(this.figure).layout.scene.camera) : null;
  }

  /** From a place in a 3-D figure to its pixel. Null for any other. */
  get perspective() {
    const camera = this.#camera;
    return camera && this.#hasFoundWebGL
      ? perspective(known(this.figure).layout.scene, camera, this.size)
      : null;
  }

  /** Why it cannot be drawn, if it cannot. */
  get excuse() {
    return this.#excuse.hidden ? null : NO_WEBGL;
  }

  mount() {
    this.#node.append(this.#plot, this.#canvas, this.#ring, this.#excuse);
    const observer = new ResizeObserver(() => {
      if (this.measure()) this.#host.redraw();
    });
    observer.observe(this.#node);
    allowTurning(
      this.#node,
      () => this.#camera,
      (camera) => emit("camera", camera),
    );
  }

  /** Returns whether the size has changed. */
  measure() {
    const { clientWidth, clientHeight } = this.#node;
    if (clientWidth === this.size[0] && clientHeight === this.size[1]) return false;
    this.size = [clientWidth, clientHeight];
    this.forget();
    return true;
  }

  /** Makes the next `show` paint, even if its drawing is the same. */
  forget() {
    this.figure = null;
  }

  /** @param {Drawing | null} source */
  show(source) {
    const figure = source && { data: source.data.map(look.apply), layout: look.apply(source.layout) };
    if (this.#node.hidden !== !figure) this.#node.hidden = !figure;
    if (figure && !this.size[0]) this.measure();
    if (isSame(figure, this.figure)) return;
    this.figure = figure;
    if (!figure || !this.size[0]) return;
    if (!this.#isSpace && this.excuse) this.#excuse.hidden = true;
    if (this.#canvas.hidden !== this.#isSpace) this.#canvas.hidden = this.#isSpace;
    this.#node.classList.toggle("space", this.#isSpace);
    this.scales = this.#isSpace ? null : paint(this.#canvas, figure, ...this.size);
    if (this.#isSpace) this.#catchUp();
    this.#placeRing();
  }

  /** Resolves once Plotly shows the newest figure, or the live layer is to keep it. */
  async rest() {
    if (!this.figure || !this.size[0]) return;
    if (!this.#isSpace && countMarkers(this.figure) > MOST_SVG_MARKERS) return;
    await this.#catchUp();
    if (this.figure && this.#plotted === this.figure) this.#canvas.hidden = true;
  }

  forPlotly() {
    const setting = { size: this.size, camera: this.#host.camera(), hovered: this.#hoveredMarker() };
    return forPlotly(known(this.figure), setting);
  }

  /** @param {number | null} row */
  hover(row) {
    if (row === this.#hoveredRow) return;
    const before = this.#hoveredMarker();
    this.#hoveredRow = row;
    this.#placeRing();
    if (!this.figure || !this.#isSpace || !(before || this.#hoveredMarker())) return;
    // A copy differs from what was plotted, and from what is being plotted.
    this.figure = { ...this.figure };
    this.#catchUp();
  }

  followCamera() {
    if (this.#isSpace) this.#catchUp();
  }

  /**
   * @param {HTMLElement} node
   * @param {Pair} at
   */
  place(node, [x, y]) {
    const scales = known(this.scales);
    node.style.translate = `${scales.x(x)}px ${scales.y(y)}px`;
  }

  /** One Plotly update at a time. Without plotly.js the live layer simply stays. */
  #catchUp() {
    this.#plotting ??= this.#plotNewest()
      .catch((error) => console.warn(reasonOf(error)))
      .finally(() => (this.#plotting = null));
    return this.#plotting;
  }

  /** Figures that arrive meanwhile are skipped, but for the newest. */
  async #plotNewest() {
    // Starting WebGL can hold up the page for a second, so the plane is painted first.
    if (this.#isSpace) await nextPaint();
    if (this.#isSpace) this.#lookForWebGL();
    const Plotly = await loadPlotly();
    do {
      const { figure } = this;
      const camera = this.#camera;
      const isSpace = this.#isSpace;
      if (!figure || (isSpace && !hasWebGL())) return;
      if (figure === this.#plotted && camera === this.#plottedCamera) return;
      const began = performance.now();
      const plot = await (figure === this.#plotted
        ? Plotly.relayout(this.#plot, { "scene.camera": structuredClone(camera) })
        : Plotly.react(this.#plot, this.forPlotly()));
      if (!this.#plotted) this.#listenTo(plot);
      this.#plotted = figure;
      this.#plottedCamera = camera;
      if (isSpace) await this.#giveWay(began);
    } while (this.#isSpace);
  }

  #lookForWebGL() {
    this.#excuse.hidden = hasWebGL();
    if (this.#hasFoundWebGL || !hasWebGL()) return;
    this.#hasFoundWebGL = true;
    this.#host.redraw(); // its handles can now be placed
  }

  /** @param {number} began */
  async #giveWay(began) {
    await nextPaint();
    const pause = this.#host.isMoving() ? (performance.now() - began) * (1 / SPACE_SHARE - 1) : 0;
    await sleep(Math.min(pause, LONGEST_PAUSE_MS));
  }

  /** @param {PlotlyNode} plot */
  #listenTo(plot) {
    if (this.#name === "plane") return;
    plot.on("plotly_hover", ({ points }) => this.#host.hover(points[0].customdata ?? null));
    plot.on("plotly_unhover", () => {
      if (!this.#isSpace) this.#host.hover(null);
    });
    this.#node.addEventListener("pointerleave", () => this.#host.hover(null));
  }

  /** @returns {Marker | null} */
  #hoveredMarker() {
    if (this.#hoveredRow === null || !this.figure) return null;
    for (const trace of this.figure.data) {
      const index = trace.customdata?.indexOf(this.#hoveredRow) ?? -1;
      if (index >= 0) return { trace, index };
    }
    return null;
  }

  #placeRing() {
    const marker = this.#isSpace ? null : this.#hoveredMarker();
    if (this.#ring.hidden !== !marker) this.#ring.hidden = !marker;
    if (marker) this.place(this.#ring, [marker.trace.x[marker.index], marker.trace.y[marker.index]]);
  }
}
