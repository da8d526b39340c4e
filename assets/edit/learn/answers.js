// The boxes in which each kind of task takes its answer.
/** @import { ChoiceTask, Frame, NumberTask, Task, View } from "#wire" */
import { python } from "#edit/state/python.js";
import { element, setText } from "#show/dom.js";
import { showProse } from "#show/prose.js";

/**
 * @typedef {object} Form
 * @property {Node[]} nodes
 * @property {HTMLInputElement[]} boxes
 * @property {Node[]} [faults] Why a box cannot be read.
 * @property {() => any} read
 * @property {(answer: any) => void} write
 * @property {(shown: { view: View, frame: Frame }) => void} [tell]
 */

const PAUSE_MS = 250;

function textBox() {
  return element("input", {
    type: "text",
    class: "form-control",
    autocomplete: "off",
    autocapitalize: "off",
    maxlength: 80,
  });
}

/**
 * A box that shows the value that Python reads in it, or why there is none.
 * @param {string} label
 */
function arithmeticBox(label) {
  const box = textBox();
  const reading = element("output");
  const faultLine = element("p");
  let timer = 0;

  async function showReading() {
    const typed = box.value;
    const { value, fault } = await python.typed(typed).catch(() => ({ value: "", fault: "" }));
    if (box.value !== typed) return;
    const isPlain = value === typed.trim().replace("-", "−");
    if (fault) setText(faultLine, `${label}: ${fault}`);
    if (value && !isPlain) setText(reading, `= ${value}`);
  }

  function readSoon() {
    clearTimeout(timer);
    setText(reading, "");
    setText(faultLine, "");
    if (box.value.trim()) timer = setTimeout(showReading, PAUSE_MS);
  }

  /** @param {string} text */
  function write(text) {
    if (box.value === text) return;
    box.value = text;
    readSoon();
  }

  box.addEventListener("input", readSoon);
  return { box, write, faultLine, node: element("div", {}, element("label", {}, label, box), reading) };
}

/**
 * @param {NumberTask} task
 * @returns {Form}
 */
function numbers({ labels }) {
  const parts = labels.map(arithmeticBox);
  const tolerance = element("span", { class: "tolerance" });
  return {
    nodes: [...parts.map(({ node }) => node), tolerance],
    faults: parts.map(({ faultLine }) => faultLine),
    boxes: parts.map(({ box }) => box),
    read: () => parts.map(({ box }) => box.value),
    write: (answer) => parts.forEach(({ write }, i) => write(answer?.[i] ?? "")),
    tell: (shown) => showProse(tolerance, shown, "tolerance"),
  };
}

/**
 * @param {ChoiceTask} task
 * @returns {Form}
 */
function choice({ options }) {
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
