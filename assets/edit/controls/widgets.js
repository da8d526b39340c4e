// A widget for each kind of control.
/** @import { ChoiceControl, Control, NumberControl, NumbersControl, PicksControl } from "#wire" */
/** @import { Gesture } from "#edit/state/store.js" */
import { config } from "#edit/base/config.js";
import { messages } from "#edit/base/messages.js";
import { readNumber, written } from "#edit/base/numbers.js";
import { padWidget } from "#edit/controls/pad.js";
import { endDrag } from "#edit/state/model.js";
import { button, element, setRange } from "#show/dom.js";
import { clamp } from "#show/values.js";
import { viewer } from "#show/viewer.js";

/**
 * @template Value
 * @typedef {{ nodes: Node[], show: (value: Value) => void }} Widget
 */

/**
 * @template Value
 * @typedef {(value: Value, gesture?: Gesture) => void} Setter
 */

/**
 * A control, its value, and what using it does. The value's type follows the control's kind.
 * @typedef {object} Binding
 * @property {Control} control
 * @property {any} value
 * @property {Setter<any>} set
 * @property {boolean} [asMenu] For a choice, however short its options are.
 */

const MOST_LETTERS_IN_BUTTONS = 34;
const MOST_BUTTONS_IN_RAIL = 4;

/**
 * The fields that the page's own controls have no use for.
 * @satisfies {Partial<Control>}
 */
export const PLAIN = { place: "controls", more: false, sets: {}, to_end: false };

/** @param {Control} control */
function caption({ label }) {
  return element("span", { class: "caption" }, label);
}

/**
 * @param {string} name
 * @param {Setter<number>} set
 * @returns {Widget<number>}
 */
function numberBox(name, set, label = name) {
  const box = element("input", { type: "text", class: "number", "aria-label": label, autocomplete: "off" });
  let current = 0;
  let typing = false;
  /** @param {number} value */
  const show = (value) => {
    current = value;
    if (typing || box.value === written(value)) return;
    // Tab has selected it, so that typing replaces it. A late reply must not undo that.
    const isSelected = document.activeElement === box && box.selectionStart !== box.selectionEnd;
    box.value = written(value);
    if (isSelected) box.select();
  };
  box.addEventListener("input", () => (typing = true));
  box.addEventListener("blur", () => (typing = false));
  box.addEventListener("keydown", ({ key }) => {
    // Typing over a value with the same digits is no change to a browser, but may be one to the scene.
    if (key === "Enter" && typing) accept();
    if (key === "Escape" && typing) {
      typing = false;
      show(current);
    }
  });
  box.addEventListener("change", () => typing && accept());
  function accept() {
    const reading = readNumber(box.value, config.limits.coordinate);
    typing = false;
    if ("value" in reading) set(reading.value);
    else messages.notice(`${name}: ${reading.fault}`);
    show(current);
  }
  return { nodes: [box], show };
}

/**
 * @param {NumberControl} control
 * @param {Setter<number>} set
 * @returns {Widget<number>}
 */
function slider({ label, low, high, step, stops }, set) {
  const input = element("input", { type: "range", "aria-label": label });
  input.min = String(stops.length ? 0 : low);
  input.max = String(stops.length ? stops.length - 1 : high);
  if (!stops.length) input.step = String(step);
  /** @type {Gesture | undefined} */
  let gesture;
  input.addEventListener("pointerdown", () => {
    gesture = Symbol("slide");
    const over = new AbortController();
    const end = () => {
      over.abort();
      gesture = undefined;
      endDrag();
    };
    for (const type of ["pointerup", "pointercancel"]) addEventListener(type, end, { signal: over.signal });
  });
  input.addEventListener("input", () => {
    const position = Number(input.value);
    viewer.dragging = gesture !== undefined;
    set(stops.length ? stops[position] : position, gesture);
  });
  /** @param {number} value */
  const positionOf = (value) => {
    const gaps = stops.map((stop) => Math.abs(stop - value));
    return stops.length ? gaps.indexOf(Math.min(...gaps)) : value;
  };
  return {
    nodes: [input],
    show(value) {
      setRange(input, gesture ? Number(input.value) : positionOf(value));
      input.setAttribute("aria-valuetext", written(value));
    },
  };
}

/**
 * @param {NumberControl} control
 * @param {Setter<number>} set
 * @returns {Widget<number>}
 */
function numberWidget(control, set) {
  const { label, low, high, whole } = control;
  const slid = slider(control, set);
  /** @param {number} value */
  const setWithin = (value) => {
    set(clamp(whole ? Math.round(value) : value, low, high));
    if (value < low || value > high)
      messages.notice(`${label} runs from ${written(low)} to ${written(high)}.`);
  };
  const typed = numberBox(label, setWithin, `${label}, typed`);
  return {
    nodes: [caption(control), ...slid.nodes, ...typed.nodes],
    show(value) {
      slid.show(value);
      typed.show(value);
    },
  };
}

/**
 * @param {ChoiceControl | PicksControl} control
 * @param {Setter<string>} pick
 * @returns {Widget<readonly string[]>}
 */
function optionButtons(control, pick) {
  const buttons = control.options.map(([value, text]) => button({ value, click: () => pick(value) }, text));
  const group = element("div", { class: "buttons", role: "group", "aria-label": control.label }, ...buttons);
  return {
    nodes: [caption(control), group],
    show(chosen) {
      for (const node of buttons) node.setAttribute("aria-pressed", String(chosen.includes(node.value)));
    },
  };
}

/**
 * @param {ChoiceControl} control
 * @param {Setter<string>} set
 * @returns {Widget<string>}
 */
function choiceWidget(control, set, asMenu = false) {
  const letters = control.options.reduce((sum, [, text]) => sum + text.length + 3, 0);
  const isInRail = control.place === "viewpoints" && control.options.length <= MOST_BUTTONS_IN_RAIL;
  const isAlwaysButtons = control.place === "tabs" || isInRail;
  if (isAlwaysButtons || (letters <= MOST_LETTERS_IN_BUTTONS && !asMenu)) {
    const { nodes, show } = optionButtons(control, set);
    return { nodes, show: (value) => show([value]) };
  }
  const options = control.options.map(([value, text]) => element("option", { value }, text));
  const menu = element("select", { class: "form-select", "aria-label": control.label }, ...options);
  menu.addEventListener("change", () => set(menu.value));
  return { nodes: [caption(control), menu], show: (value) => (menu.value = value) };
}

/**
 * @param {PicksControl} control
 * @param {Setter<readonly string[]>} set
 * @returns {Widget<readonly string[]>}
 */
function picksWidget(control, set) {
  /** @type {readonly string[]} */
  let chosen = [];
  const buttons = optionButtons(control, (value) => {
    set(chosen.includes(value) ? chosen.filter((other) => other !== value) : [...chosen, value]);
  });
  return {
    nodes: buttons.nodes,
    show(values) {
      chosen = values;
      buttons.show(values);
    },
  };
}

/**
 * @param {string} label
 * @param {Setter<boolean>} set
 * @returns {Widget<boolean>}
 */
export function toggleWidget(label, set) {
  const box = element("input", { type: "checkbox", role: "switch", class: "form-check-input" });
  box.addEventListener("change", () => set(box.checked));
  return {
    nodes: [element("label", { class: "form-switch" }, box, label)],
    show: (on) => (box.checked = on),
  };
}

/**
 * @param {NumbersControl} control
 * @param {Setter<number[]>} set
 * @returns {Widget<readonly number[]>}
 */
function numbersWidget(control, set) {
  const { label, fields } = control;
  /** @type {number[]} */
  let values = [];
  const boxes = fields.map((field, i) =>
    numberBox(`${label} ${field}`, (value) => set(values.with(i, value))),
  );
  const labelled = boxes.map(({ nodes }, i) => element("label", { class: "field" }, fields[i], ...nodes));
  return {
    nodes: [caption(control), element("div", { class: "fields" }, ...labelled)],
    show(given) {
      values = fields.map((_, i) => given[i] ?? 0);
      boxes.forEach((box, i) => box.show(values[i]));
    },
  };
}

/**
 * @param {Binding} binding
 * @returns {Widget<Binding["value"]>}
 */
export function widgetFor({ control, set, asMenu }) {
  switch (control.kind) {
    case "Number":
      return numberWidget(control, set);
    case "Choice":
      return choiceWidget(control, set, asMenu);
    case "Picks":
      return picksWidget(control, set);
    case "Numbers":
      return numbersWidget(control, set);
    case "Pad":
      return padWidget(control, set);
    case "Toggle":
      return toggleWidget(control.label, set);
    case "Button":
      return { nodes: [button({ click: () => set(null) }, control.label)], show() {} };
  }
}
