// The data rail: classes, presets and the sample's size and noise.
/** @import { NumberControl, Source } from "#wire" */
/** @import { Gesture } from "#edit/state/store.js" */
/** @import { Binding } from "#edit/controls/widgets.js" */
import { config } from "#edit/base/config.js";
import { closeDialogs, onOpening } from "#edit/base/dialogs.js";
import { mount } from "#edit/controls/mount.js";
import { PLAIN } from "#edit/controls/widgets.js";
import { pointsChanged, store } from "#edit/state/model.js";
import { addCommands, addKeys } from "#show/commands.js";
import {
  button,
  buttonsFor,
  byId,
  element,
  fill,
  find,
  hasChanged,
  markPressed,
  setText,
} from "#show/dom.js";
import { on } from "#show/events.js";
import { look } from "#show/look.js";
import { classSymbol, smallPicture } from "#show/symbols.js";
import { viewer } from "#show/viewer.js";

const SIZES = [4, 6, 10, 20, 30, 40, 50, 60, 80, 100, 150, 200, 300, 500, 1000, 2000, 5000, 10000, 20000];
const LETTERS = [..."ABCDEFGHIJKLMNOPQRSTUVWXYZ"];

/** The class that new points get. */
export let drawingClass = 0;

/** @param {number} k Past the last class, the last. */
function chooseClass(k) {
  drawingClass = Math.min(k, (store.scene?.classes.length ?? 2) - 1);
  markPressed("class", drawingClass);
}

function addClass() {
  store.edit((scene) => {
    const { classes } = scene;
    const name = LETTERS.find((letter) => !classes.includes(letter));
    if (!name || classes.length >= config.limits.classes) return null;
    return { classes: [...classes, name], knobs: pointsChanged(scene).knobs ?? scene.knobs };
  });
  chooseClass(Infinity);
}

/** @param {readonly string[]} classes */
function classButtons(classes) {
  const buttons = classes.map((name, k) =>
    button({ name: "class", value: k, title: name }, classSymbol(k), element("span", {}, name)),
  );
  const adder = button({ name: "add-class" }, "+ Class");
  adder.disabled = classes.length >= config.limits.classes;
  return [...buttons, adder];
}

/** @param {string} preset */
function thumbnail(preset) {
  const { title, points } = config.presets[preset];
  const picture = smallPicture(points, 64, points.length > 8 ? 3.4 : 8);
  return button({ name: "preset", value: preset, class: "thumbnail" }, picture, title);
}

/** @param {string} preset */
function loadPreset(preset) {
  closeDialogs();
  store.act(() => ({ do: "preset", preset }), { run: true, untouched: false });
}

/**
 * @param {Partial<Source>} changes
 * @param {Gesture} [gesture]
 */
function resample(changes, gesture) {
  // Should an edit ahead of this one take the source away, Python refuses the empty name.
  const options = { gesture, untouched: false };
  store.act(({ scene }) => ({ do: "preset", preset: "", ...scene?.source, ...changes }), options);
}

/**
 * @param {Source} source
 * @returns {Binding[]}
 */
function sampleBindings(source) {
  const { limits } = config;
  /** @type {Omit<NumberControl, "id" | "label" | "high">} */
  const slider = { ...PLAIN, kind: "Number", low: 0, step: 0.1, stops: [], whole: false };
  return [
    {
      control: { ...slider, id: "n", label: "Points", high: limits.points, stops: SIZES, whole: true },
      value: source.n,
      set: (n, gesture) => resample({ n }, gesture),
    },
    {
      control: { ...slider, id: "noise", label: "Noise", high: limits.noise },
      value: source.noise ?? 1,
      set: (noise, gesture) => resample({ noise }, gesture),
    },
  ];
}

/**
 * @param {string} command
 * @param {boolean} usable
 */
function enable(command, usable) {
  for (const node of buttonsFor(command)) node.disabled = !usable;
}

function markPreset() {
  markPressed("preset", viewer.view?.sampled ? store.scene?.source?.preset : undefined);
}

function refresh() {
  const { scene, past, future } = store.state;
  if (!scene) return;
  const isEdited = !viewer.view?.sampled;
  const shows = [look.theme, scene.lab, scene.classes, scene.source, scene.points.length, isEdited];
  // In a drag this runs twice a frame, and nearly always has nothing to do.
  if (!hasChanged(byId("rail"), JSON.stringify([shows, past.length, future.length]))) return;
  fill(byId("classes"), JSON.stringify([look.theme, scene.classes]), () => classButtons(scene.classes));
  chooseClass(drawingClass);
  fill(byId("featured"), look.theme + scene.lab, () => config.featured[scene.lab].map(thumbnail));
  markPreset();
  const sample = scene.source?.n === undefined ? null : scene.source;
  mount(byId("sample"), sample ? sampleBindings(sample) : []);
  // The sliders would replace the user's own points, so they give way. Their room is kept.
  const own = `Your own points: ${scene.points.length.toLocaleString("en")}`;
  setText(byId("own-points"), sample && isEdited ? own : "");
  const sampleBox = find("#sample-box", HTMLDetailsElement);
  sampleBox.hidden = !sample;
  // The legend gives the sample's size, but nothing else would say that its noise is unusual.
  if (sample && !isEdited && (sample.noise ?? 1) !== 1) sampleBox.open = true;
  enable("resample", sample !== null);
  enable("undo", past.length > 0);
  enable("redo", future.length > 0);
}

function toggleMoreTools() {
  const opener = byId("more-tools");
  opener.ariaExpanded = String(opener.ariaExpanded !== "true");
}

export function startRail() {
  addCommands({
    "more-tools": toggleMoreTools,
    class: (k) => chooseClass(Number(k)),
    "add-class": addClass,
    preset: loadPreset,
    resample: () => resample({ seed: Math.floor(Math.random() * 1e6) }),
  });
  for (let k = 0; k < 9; k++) addKeys({ [k + 1]: () => chooseClass(k) });
  on("scene", refresh);
  on("view", refresh);
  on("look", refresh);
  onOpening("presets", () => {
    fill(byId("all-presets"), look.theme, () => Object.keys(config.presets).map(thumbnail));
    markPreset();
  });
}
