// The boxes in which each kind of task takes its answer.
/** @import { Frame, Task, View } from "#wire" */
import { element } from "#show/dom.js";
import { showProse } from "#show/prose.js";

/**
 * @typedef {object} Form
 * @property {Node[]} nodes
 * @property {HTMLInputElement[]} boxes
 * @property {() => any} read
 * @property {(answer: any) => void} write
 * @property {(shown: { view: View, frame: Frame }) => void} [tell]
 */

function textBox() {
  return element("input", { type: "text", class: "form-control", autocomplete: "off", maxlength: 60 });
}

/**
 * @param {Task} task
 * @returns {Form}
 */
function numbers({ labels = [] }) {
  const boxes = labels.map(textBox);
  const tolerance = element("span", { class: "tolerance" });
  return {
    nodes: [...boxes.map((box, i) => element("label", {}, labels[i], box)), tolerance],
    boxes,
    read: () => boxes.map((box) => box.value),
    write: (answer) => boxes.forEach((box, i) => (box.value = answer?.[i] ?? "")),
    tell: (shown) => showProse(tolerance, shown, "tolerance"),
  };
}

/**
 * @param {Task} task
 * @returns {Form}
 */
function choice({ options = [] }) {
  const boxes = options.map(() => element("input", { type: "radio", name: "option" }));
  const texts = options.map(() => element("span"));
  return {
    nodes: boxes.map((box, i) => element("label", { class: "option" }, box, texts[i])),
    boxes,
    read: () => boxes.findIndex((box) => box.checked),
    write: (answer) => boxes.forEach((box, i) => (box.checked = i === answer)),
    tell: (shown) => texts.forEach((node, i) => showProse(node, shown, `option${i}`)),
  };
}

/**
 * Points are picked on the picture. The box is for the keyboard.
 * @returns {Form}
 */
function picks() {
  const box = Object.assign(textBox(), { maxLength: 200, placeholder: "or type their numbers" });
  return {
    nodes: [element("label", { class: "picks" }, "Picked", box)],
    boxes: [box],
    read: () => [...new Set(box.value.match(/\d{1,6}/g)?.map((number) => Number(number) - 1))],
    write: (/** @type {number[] | null} */ rows) =>
      (box.value = (rows ?? []).map((row) => row + 1).join(", ")),
  };
}

/**
 * Nothing, if the answer is the scene itself.
 * @param {Task} task
 * @returns {Form | null}
 */
export function formFor(task) {
  if (task.kind === "number") return numbers(task);
  if (task.kind === "choice") return choice(task);
  return task.kind === "pick" ? picks() : null;
}
