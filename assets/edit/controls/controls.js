// The choice of lab, its knobs, and the two that belong to the data: which pair, and Standardise.
/** @import { Control, Scene, View } from "#wire" */
/** @import { Gesture } from "#edit/state/store.js" */
/** @import { Binding } from "#edit/controls/widgets.js" */
import { mount } from "#edit/controls/mount.js";
import { PLAIN } from "#edit/controls/widgets.js";
import { store, sync } from "#edit/state/model.js";
import { addCommands } from "#show/commands.js";
import { byId, find, hasChanged, markPressed, setText } from "#show/dom.js";
import { on } from "#show/events.js";
import { player } from "#show/player.js";
import { known } from "#show/values.js";
import { viewer } from "#show/viewer.js";

/** The lab and id of the knob that was last used while More was closed. */
let lastUsed = "";

function isMoreOpen() {
  return find("#more-box", HTMLDetailsElement).open;
}

/**
 * A knob of More's is brought out while it is off its default, but never moves from under the hand.
 * @param {Control} control
 * @param {View} view
 * @returns {Control["place"]}
 */
function placeOf({ id, place, more }, { lab, wide }) {
  // A wide lab has no companion card to hold the tabs.
  if (place === "tabs" && wide) return "controls";
  // Nor has a presenter a rail.
  if (place === "viewpoints" && document.documentElement.matches(".presenting")) return "controls";
  if (!more) return place;
  if (isMoreOpen()) return "more";
  return lastUsed === `${lab} ${id}` ? "controls" : place;
}

/**
 * @param {Control} control
 * @param {unknown} value
 * @param {Gesture} gesture
 */
function setKnob(control, value, gesture = Symbol("knob")) {
  if (control.kind === "Button") return store.act(() => ({ do: "press", knob: control.id }));
  const { lab } = known(viewer.view);
  const preset = control.kind === "Choice" && store.state.untouched && control.presets[String(value)];
  const options = { gesture, passing: control.place === "tabs" };
  lastUsed = isMoreOpen() ? "" : `${lab} ${control.id}`;
  player.pause();
  /** @param {Scene} scene */
  const makePatch = (scene) => {
    if (scene.lab !== lab) return null;
    const knobs = { ...scene.knobs, ...control.sets, [control.id]: value };
    return { knobs, step: control.to_end ? -1 : scene.step };
  };
  if (options.passing) store.adjust(makePatch);
  else store.edit(makePatch, options);
  if (preset) store.act(() => ({ do: "preset", preset }), { ...options, run: true, untouched: true });
}

/**
 * @param {0 | 1} end
 * @param {number} k
 */
function setPair(end, k) {
  const before = known(viewer.view?.pair);
  const other = before[1 - end] === k ? before[end] : before[1 - end];
  const pair = [Math.min(k, other), Math.max(k, other)];
  store.edit(() => ({ pair }));
}

/**
 * @param {View} view
 * @param {Scene} scene
 */
function dataBindings({ pair, unlike, projected }, { classes, scaling }) {
  /** @type {Binding[]} */
  const bindings = [];
  if (pair && classes.length > 2) {
    /** @type {[string, string][]} */
    const options = classes.map((name, k) => [String(k), name]);
    /** @type {(end: 0 | 1, label: string) => Binding} */
    const menu = (end, label) => ({
      control: { ...PLAIN, kind: "Choice", id: `pair-${end}`, label, options, presets: {} },
      value: String(pair[end]),
      set: (k) => setPair(end, Number(k)),
      asMenu: true,
    });
    bindings.push(menu(0, "Uses two classes:"), menu(1, "against"));
  }
  if (unlike || (scaling && !projected)) {
    bindings.push({
      control: { ...PLAIN, kind: "Toggle", id: "standardise", label: "Standardise" },
      value: Boolean(scaling),
      set: () => store.act(() => ({ do: "standardise" })),
    });
  }
  return bindings;
}

function refresh() {
  const { view } = viewer;
  const { scene } = store;
  if (!view || view.lab !== scene?.lab) return;
  /** @type {Record<Control["place"], Binding[]>} */
  const places = { tabs: [], controls: [], more: [], viewpoints: [], pad: [] };
  const drawn = sync.shownScene()?.knobs ?? {};
  for (const control of view.controls) {
    const value = scene.knobs[control.id];
    const isAsDrawn = value === drawn[control.id];
    places[placeOf(control, view)].push({
      control,
      value: isAsDrawn ? (view.shown[control.id] ?? value) : value,
      set: (given, gesture) => setKnob(control, given, gesture),
    });
  }
  for (const [place, bindings] of Object.entries(places)) mount(byId(place), bindings);
  byId("more-box").hidden = !places.more.length;
  mount(byId("data-controls"), dataBindings(view, scene));
  setText(byId("hint"), view.hint);
}

/** @param {string} lab */
function switchLab(lab) {
  if (lab === store.scene?.lab && !store.nextAction) return;
  const options = { run: true, keepsUntouched: true };
  store.act(({ scene, untouched, remembered, cameras }) => {
    const own = scene?.lab === lab ? scene : { knobs: remembered[lab] ?? {}, camera: cameras[lab] ?? null };
    return { do: "lab", lab, untouched, knobs: own.knobs, camera: own.camera };
  }, options);
}

export function startControls() {
  addCommands({ lab: switchLab });
  byId("more-box").addEventListener("toggle", refresh);
  on("view", refresh);
  on("look", refresh);
  on("scene", (scene) => {
    if (hasChanged(byId("top"), scene.lab)) markPressed("lab", scene.lab);
    refresh();
  });
}
