// Shows one moment of a view, at most once for each refresh of the display.
/** @import { FigureName, Frame, Scene, Trace, View } from "#wire" */
/** @import { Drawing } from "#show/painter.js" */
/** @import { Host } from "#show/figure.js" */
import { byId, hasChanged } from "#show/dom.js";
import { emit, on } from "#show/events.js";
import { Figure } from "#show/figure.js";
import { look } from "#show/look.js";
import { withPoints } from "#show/points.js";
import { intoAxes, tween } from "#show/tween.js";
import { known } from "#show/values.js";
import { announce, showWords } from "#show/words.js";

/**
 * Where the views come from.
 * @typedef {object} Supply
 * @property {() => boolean} waiting Whether a newer view is on its way.
 * @property {() => Promise<boolean>} loadRun Resolves to whether every frame of the view is here.
 */

const DIMMED = 0.2;
const REST_AFTER_MS = 90;
const TURN_MS = 700;
const WORDS_EVERY_MS = 80;
const COMPANION_EVERY_MS = 28;
/** @type {FigureName[]} */
const FIGURE_NAMES = ["plane", "side", "companion"];

/** @type {Supply} */
let supply;
let drawIsScheduled = false;
let viewIsUndrawn = false;
let viewsDrawn = 0;
let redraws = 0;
let restTimer = 0;
let wordsTimer = 0;
let wordsShownAt = 0;
let companionTimer = 0;
let companionShownAt = 0;
/**
 * The plane as it was last painted, and as it was when its viewpoint changed.
 * @type {Drawing | null}
 */
let lastPlane = null;
/** @type {{ from: Drawing, began: number } | null} */
let turn = null;
/** @type {WeakMap<Trace, Trace>} */
const marksWithRows = new WeakMap();

/** @type {Host} */
const host = {
  isMoving: () => viewer.moving,
  camera: () => viewer.scene?.camera ?? null,
  hover: (row) => viewer.hover(row),
  redraw: () => viewer.redraw(),
};
const figures = {
  plane: new Figure("plane", host),
  side: new Figure("side", host),
  companion: new Figure("companion", host),
};

export const viewer = {
  figures,
  /** @type {View | null} */
  view: null,
  /** @type {Scene | null} */
  scene: null,
  /** Between two frames while they glide. */
  position: 0,
  /**
   * The index of the point being dragged.
   * @type {number | null}
   */
  held: null,
  dragging: false,
  /** Whether the player is moving. */
  gliding: false,
  /** Whether the player has moved in this view. Until then, a result stands for the last frame. */
  stepped: false,
  /**
   * The plane's layers that a term lights. The others are dimmed.
   * @type {readonly string[]}
   */
  lit: [],

  get step() {
    return Math.ceil(this.position);
  },
  get frame() {
    const { result, frames } = known(this.view);
    return result && !this.stepped ? result : frames[this.step];
  },
  get moving() {
    return this.dragging || this.gliding;
  },

  waiting: () => supply.waiting(),
  loadRun: () => supply.loadRun(),

  /** @param {View} view */
  setView(view) {
    const before = viewer.view?.viewpoint;
    const turns = before && view.viewpoint && before !== view.viewpoint && !look.calm.matches;
    if (turns && lastPlane) turn = { from: lastPlane, began: performance.now() };
    else if (!view.viewpoint) turn = null;
    viewer.view = view;
    viewer.position = view.step;
    viewer.stepped = false;
    viewIsUndrawn = true;
    emit("view");
    viewer.redraw();
  },

  /**
   * The view that is on show, now with all its frames.
   * @param {View} view
   */
  setRun(view) {
    viewer.view = view;
  },

  /** @param {Scene} scene */
  setScene(scene) {
    const turned = viewer.scene?.camera !== scene.camera;
    viewer.scene = scene;
    if (turned) Object.values(figures).forEach((figure) => figure.followCamera());
    viewer.redraw();
  },

  /** The player paints `now`, since it already runs in step with the display. */
  redraw({ now = false } = {}) {
    redraws++;
    clearTimeout(restTimer);
    setHooks({ busy: true });
    if (!viewer.view || !viewer.scene || drawIsScheduled) return;
    if (now) return draw();
    drawIsScheduled = true;
    requestAnimationFrame(draw);
  },

  /** @param {number | null} row */
  hover(row) {
    Object.values(figures).forEach((figure) => figure.hover(row));
  },
};

/**
 * @param {View} view
 * @param {Scene} scene
 * @param {Frame} frame
 * @param {FigureName} name
 */
export function drawingOf(view, scene, frame, name) {
  const figure = frame.figures[name];
  if (!figure) return null;
  const data = figure.data.flatMap((i) => withPoints(markOf(view, i), scene, view.flat, viewer.held));
  return { data: viewer.lit.length ? lighted(data) : data, layout: view.pool[figure.layout] };
}

/**
 * A mark that stands for a table's rows refers to them by their own place in the pool.
 * @param {View} view
 * @param {number} place
 * @returns {Trace}
 */
function markOf({ pool }, place) {
  /** @type {Trace} */
  const mark = pool[place];
  if (mark.meta?.rows === undefined) return mark;
  const whole = marksWithRows.get(mark) ?? { ...mark, meta: { ...mark.meta, rows: pool[mark.meta.rows] } };
  marksWithRows.set(mark, whole);
  return whole;
}

/**
 * The plane on its way from the last viewpoint.
 * @param {Drawing | null} plane
 */
function turned(plane) {
  const share = turn ? (performance.now() - turn.began) / TURN_MS : 1;
  if (share >= 1 || !plane) turn = null;
  if (!turn || !plane) return plane;
  return tween(intoAxes(turn.from, plane), plane, share * share * (3 - 2 * share));
}

/** @param {Trace[]} marks */
function lighted(marks) {
  /** @param {Trace} mark */
  const isLit = (mark) => viewer.lit.includes(mark.legendgroup);
  if (!marks.some(isLit)) return marks;
  return marks.map((mark) => (mark.legendgroup && !isLit(mark) ? { ...mark, opacity: DIMMED } : mark));
}

/** @param {Record<string, number | boolean>} hooks What tests wait on. */
function setHooks(hooks) {
  const { dataset } = byId("plane");
  for (const [name, value] of Object.entries(hooks)) {
    if (dataset[name] !== String(value)) dataset[name] = String(value);
  }
}

/** Laying out formulas costs more than painting, and nobody reads 60 of them a second. */
function showWordsSoon() {
  clearTimeout(wordsTimer);
  const wait = viewer.dragging ? wordsShownAt + WORDS_EVERY_MS - performance.now() : 0;
  if (wait > 0) {
    wordsTimer = setTimeout(showWordsSoon, wait);
    return;
  }
  wordsShownAt = performance.now();
  showWords(known(viewer.view), viewer.frame, viewer.moving);
}

/** In a drag the eye is on the plane, and the companion can do with every other frame. */
function isCompanionDue() {
  clearTimeout(companionTimer);
  const wait = viewer.dragging ? companionShownAt + COMPANION_EVERY_MS - performance.now() : 0;
  if (wait > 0) companionTimer = setTimeout(viewer.redraw, wait + COMPANION_EVERY_MS);
  else companionShownAt = performance.now();
  return wait <= 0;
}

/**
 * The style sheets lay the page out by these. Returns whether they have changed.
 * @param {View} view
 * @param {Frame} frame
 */
function arrange({ wide, staged, projected }, { figures: { plane, side } }) {
  const root = document.documentElement;
  let onStage = plane || !side ? "plane" : "side";
  // On a screen for reading, a second picture goes between the paragraphs.
  if (plane && side && !staged?.includes("reading")) onStage = "both";
  const arrangement = staged ? onStage : undefined;
  if (!hasChanged(root, JSON.stringify([wide, arrangement, staged, projected]))) return false;
  const extras = staged?.join(" ") ?? "";
  const typeChanges = root.dataset.stage !== arrangement || root.dataset.extras !== extras;
  document.body.classList.toggle("wide", wide);
  document.body.classList.toggle("projected", projected);
  root.dataset.extras = extras;
  if (arrangement) root.dataset.stage = arrangement;
  else delete root.dataset.stage;
  if (typeChanges) look.refresh();
  return true;
}

function draw() {
  drawIsScheduled = false;
  const view = known(viewer.view);
  const scene = known(viewer.scene);
  const { frame, position } = viewer;
  const before = Number.isInteger(position) ? frame : view.frames[Math.floor(position)];
  const isRearranged = arrange(view, frame);
  showWordsSoon();
  // After the words, so that the page is laid out once for both.
  if (isRearranged) Object.values(figures).forEach((figure) => figure.measure());
  for (const name of FIGURE_NAMES) {
    if (name === "companion" && (frame.stale || !isCompanionDue())) continue;
    let drawing = drawingOf(view, scene, frame, name);
    if (before !== frame) {
      let from = drawingOf(view, scene, before, name);
      if (from && drawing && view.projected && name === "plane") from = intoAxes(from, drawing);
      drawing = tween(from, drawing, position % 1);
    }
    if (name === "plane") drawing = lastPlane = turned(drawing);
    figures[name].show(drawing);
  }
  if (viewIsUndrawn) viewsDrawn++;
  viewIsUndrawn = false;
  setHooks({ points: scene.points.length, drawn: viewsDrawn, frame: viewer.step });
  emit("drawn", { view, scene, frame });
  if (turn) viewer.redraw();
  // If drawing has asked for another draw, that one will come to rest.
  else if (!drawIsScheduled) restTimer = setTimeout(rest, REST_AFTER_MS);
}

async function rest() {
  if (viewer.moving || viewer.waiting()) return;
  const redrawsBefore = redraws;
  for (const figure of Object.values(figures)) {
    await figure.rest();
    if (redraws !== redrawsBefore) return;
  }
  await document.fonts.ready;
  if (redraws !== redrawsBefore) return;
  announce();
  setHooks({ busy: false });
  emit("rested");
}

/** @param {Supply} given */
export function startViewer(given) {
  supply = given;
  Object.values(figures).forEach((figure) => figure.mount());
  on("look", () => {
    Object.values(figures).forEach((figure) => figure.forget());
    viewer.redraw();
  });
}
