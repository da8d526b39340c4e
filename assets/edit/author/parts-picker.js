// Ticking off a screen's parts, and the quantities that its task asks for, on the live picture.
/** @import { Scene, Staging, View } from "#wire" */
/** @import { State } from "#edit/state/store.js" */
import { closeDialogs } from "#edit/base/dialogs.js";
import { hideMap } from "#edit/learn/course.js";
import { leaveLesson } from "#edit/learn/lesson.js";
import { currentScene, store } from "#edit/state/model.js";
import { addCommands } from "#show/commands.js";
import { byId, element, fill } from "#show/dom.js";
import { on } from "#show/events.js";
import { known } from "#show/values.js";
import { viewer } from "#show/viewer.js";

/**
 * @typedef {object} Picked
 * @property {Scene} scene
 * @property {string[]} show
 * @property {string[] | null} ask Null where no quantity can be asked for.
 * @property {boolean} [asksFirst]
 * @property {View | null} [view] The last one, with its lab's sentence and quantities.
 */

/** @type {Record<string, string>} */
const GROUPS = {
  "": "On the plane",
  panel: "Beside it",
  line: "Formulas",
  working: "Lines of Working",
  knob: "Controls",
  page: "The page",
};

/** @type {(Picked & { words: Omit<Staging, "show">, before: State, end: (picked: Picked | null) => void }) | null} */
let picking = null;

function staging() {
  const { words, show } = known(picking);
  return { ...words, show: [...show], lists_parts: true };
}

/**
 * @param {string[]} chosen It follows the boxes.
 * @param {string} title
 * @param {[string, readonly [string, string]][]} offered
 */
function group(chosen, title, offered) {
  const boxes = offered.map(([name, [label, meaning]]) => {
    const box = element("input", { type: "checkbox", value: name, class: "form-check-input" });
    box.checked = chosen.includes(name);
    box.addEventListener("change", () => {
      if (box.checked) chosen.push(name);
      else chosen.splice(chosen.indexOf(name), 1);
      store.setStaging(staging());
    });
    return element("label", { title: meaning }, box, label);
  });
  return boxes.length ? [element("fieldset", {}, element("legend", {}, title), ...boxes)] : [];
}

function showList() {
  const { parts, quantities = {} } = known(viewer.view);
  if (!picking || !parts) return;
  const { show, ask } = picking;
  // A part that is ticked stays on the list, though this frame may lack it.
  const absent = show.filter((name) => !(name in parts)).map((name) => [name, [name, ""]]);
  /** @type {[string, readonly [string, string]][]} */
  const offered = Object.entries({ ...parts, ...Object.fromEntries(absent) });
  /** @param {string} name */
  const kindOf = (name) => (name.includes(":") ? name.split(":")[0].replace("layer", "") : "");
  /** @type {[string, readonly [string, string]][]} */
  const named = Object.entries(quantities).map(([name, [label, meaning]]) => [
    name,
    [`${label} {=${name}}`, meaning],
  ]);
  const { asksFirst } = picking;
  fill(byId("parts-list"), JSON.stringify([offered.map(([name]) => name), named, show, ask]), () => {
    const shown = Object.entries(GROUPS).flatMap(([kind, title]) =>
      group(
        show,
        title,
        offered.filter(([name]) => kindOf(name) === kind),
      ),
    );
    const asked = group(ask ?? [], ask ? "Ask the student for" : "Quantities for your words", named);
    for (const fieldset of asked) fieldset.disabled = !ask;
    return asksFirst ? [...asked, ...shown] : [...shown, ...asked];
  });
}

/** @param {boolean} shown */
function showPicker(shown) {
  byId("parts").hidden = byId("lesson").hidden = !shown;
  document.body.classList.toggle("picking", shown);
}

/** @param {boolean} keeps */
function finish(keeps) {
  if (!picking) return;
  const { show, ask, before, end } = picking;
  const scene =
    store.state.past.length || currentScene().step !== picking.scene.step ? currentScene() : picking.scene;
  picking = null;
  showPicker(false);
  fill(byId("parts-list"), "", () => []);
  store.restore({ ...before, staging: null });
  end(keeps ? { scene, show, ask, view: viewer.view } : null);
}

/**
 * Resolves to what was ticked, with the scene as it was left, or to null.
 * @param {Picked} start
 * @param {Omit<Staging, "show">} words
 * @returns {Promise<Picked | null>}
 */
export async function pickParts(start, words) {
  closeDialogs();
  leaveLesson();
  hideMap();
  const before = await store.afterQueue();
  return new Promise((end) => {
    picking = { ...start, words, before, end };
    showPicker(true);
    store.restore({ scene: start.scene, untouched: false, past: [], future: [], staging: staging() });
  });
}

/** Returns whether there was anything to cancel. */
export function cancelPicking() {
  const wasPicking = picking !== null;
  finish(false);
  return wasPicking;
}

/** The user's own scene and history, while a step's scene stands in for them. */
export function stateSetAside() {
  return picking?.before ?? null;
}

export function startPartsPicker() {
  addCommands({ "parts-done": () => finish(true), "parts-cancel": cancelPicking });
  on("view", showList);
}
