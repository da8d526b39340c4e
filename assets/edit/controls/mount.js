// Keeps a row of widgets up with its controls. One whose control stays the same is left in place,
// with whatever is being typed or dragged in it.
/** @import { Binding, Widget } from "#edit/controls/widgets.js" */
import { widgetFor } from "#edit/controls/widgets.js";
import { element, hasChanged } from "#show/dom.js";
import { viewer } from "#show/viewer.js";

/** @typedef {{ node: HTMLElement, binding: Binding, widget: Widget<Binding["value"]> }} Mounted */

/** @type {WeakMap<Element, Map<string, Mounted>>} */
const rows = new WeakMap();

/** @param {Binding} binding */
function looksOf({ control }) {
  return JSON.stringify({ ...control, sets: null, place: control.place === "viewpoints" });
}

/**
 * @param {Binding} binding
 * @returns {Mounted}
 */
function build(binding) {
  const { id, kind } = binding.control;
  const widget = widgetFor({ ...binding, set: (value, gesture) => mounted.binding.set(value, gesture) });
  const node = element("div", { class: `knob ${kind.toLowerCase()}-knob`, "data-knob": id }, ...widget.nodes);
  const mounted = { node, binding, widget };
  return mounted;
}

/**
 * @param {Element} row
 * @param {Binding[]} bindings
 */
export function mount(row, bindings) {
  const isChanged = hasChanged(row, JSON.stringify(bindings));
  if (!isChanged && viewer.dragging) return;
  const focused = document.activeElement?.closest("[data-knob]");
  const before = rows.get(row) ?? new Map();
  /** @type {Map<string, Mounted>} */
  const now = new Map();
  for (const binding of bindings) {
    const looks = looksOf(binding);
    now.set(looks, Object.assign(before.get(looks) ?? build(binding), { binding }));
  }
  rows.set(row, now);
  for (const [looks, { node }] of before) {
    if (!now.has(looks)) node.remove();
  }
  [...now.values()].forEach(({ node, binding, widget }, place) => {
    if (row.children[place] !== node) row.insertBefore(node, row.children[place] ?? null);
    widget.show(binding.value);
    const succeeds = !focused?.isConnected && focused?.getAttribute("data-knob") === binding.control.id;
    const input = succeeds && node.querySelector("button, input, select");
    if (input instanceof HTMLElement) input.focus();
  });
}
