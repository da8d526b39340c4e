// The points as a table to type in, a page at a time, with the names of the axes and classes.
/** @import { Pair, Point, Scene } from "#wire" */
/** @import { Attributes } from "#show/dom.js" */
import { config } from "#edit/base/config.js";
import { isOpen, onOpening } from "#edit/base/dialogs.js";
import { readNumber } from "#edit/base/numbers.js";
import { drawingClass } from "#edit/controls/rail.js";
import { isFlat } from "#edit/plane/plane.js";
import { currentScene, store } from "#edit/state/model.js";
import { addCommands, pressKey } from "#show/commands.js";
import { button, buttonsFor, byId, element, fill, find, setText } from "#show/dom.js";
import { on } from "#show/events.js";
import { shown } from "#show/points.js";
import { clamp } from "#show/values.js";

/**
 * @typedef {object} Line
 * @property {HTMLElement} node
 * @property {HTMLElement} heading
 * @property {HTMLInputElement[]} boxes One for each axis.
 * @property {HTMLSelectElement} menu
 * @property {HTMLButtonElement} action
 */

const PAGE_LENGTH = 8;

const body = element("tbody");
const axisHeadings = [element("th", { scope: "col" }), element("th", { scope: "col" })];
const adder = newLine(button({ class: "btn btn-accent", click: add }, "Add"));
/** @type {Line[]} */
const lines = [];
let firstRow = 0;
/**
 * What each box was last given. While that stays the same, what is being typed is left alone.
 * @type {WeakMap<HTMLInputElement, { label: string, value: string }>}
 */
let given = new WeakMap();

/** @param {string} text */
function tell(text) {
  setText(byId("points-message"), text);
}

/** @param {number} count */
function written(count) {
  return count.toLocaleString("en");
}

/** @param {Attributes} attributes */
function textBox(attributes = {}) {
  return element("input", { type: "text", class: "form-control", autocomplete: "off", ...attributes });
}

/**
 * @param {HTMLButtonElement} action
 * @returns {Line}
 */
function newLine(action) {
  const heading = element("th", { scope: "row" });
  const boxes = [textBox(), textBox()];
  const menu = element("select", { class: "form-select" });
  const cells = [...boxes, menu, action].map((content) => element("td", {}, content));
  return { node: element("tr", {}, heading, ...cells), heading, boxes, menu, action };
}

/**
 * Returns whether there is no fault.
 * @param {HTMLInputElement} box
 * @param {string} fault
 */
function judge(box, fault) {
  box.setAttribute("aria-invalid", String(fault !== ""));
  tell(fault);
  return !fault;
}

/** @param {HTMLInputElement} box */
function numberIn(box) {
  const reading = readNumber(box.value, config.limits.coordinate);
  judge(box, "fault" in reading ? reading.fault : "");
  return "value" in reading ? reading.value : null;
}

/** @param {Pair | Point} point */
function warnIfHidden(point) {
  const [left, right, bottom, top] = currentScene().window;
  const [x, y] = shown(currentScene(), point, isFlat());
  if (x < left || x > right || y < bottom || y > top) {
    tell("That point lies outside the view. Fit the view to see it.");
  }
}

/**
 * @param {number} row
 * @param {number} column
 * @param {number | null} value
 */
function setCell(row, column, value) {
  if (value === null) return;
  store.editPoints((points) => {
    if (row >= points.length) return null;
    const [x, y, k] = points[row].with(column, value);
    return points.with(row, [x, y, k]);
  });
  warnIfHidden(currentScene().points[row]);
}

function add() {
  const [across, up] = adder.boxes;
  const x = numberIn(across);
  if (x === null) return across.focus();
  const y = isFlat() && !up.value ? 0 : numberIn(up);
  if (y === null) return up.focus();
  const most = config.limits.points;
  if (currentScene().points.length >= most) return tell(`The limit is ${written(most)} points.`);
  const k = Number(adder.menu.value);
  firstRow = Infinity;
  store.editPoints((points) => [...points, [x, y, k]]);
  across.value = "";
  up.value = "";
  across.focus();
  warnIfHidden([x, y]);
}

/** @param {number} row */
function remove(row) {
  store.editPoints((points) => points.toSpliced(row, 1));
  if (byId("points").contains(document.activeElement)) return;
  const successor = lines.at(-1)?.action ?? adder.boxes[0];
  successor.focus();
}

function appendLine() {
  const place = lines.length;
  // The second click of a double click would land on the next point's button.
  const line = newLine(button({ click: ({ detail }) => detail < 2 && remove(firstRow + place) }, "Delete"));
  line.boxes.forEach((box, axis) => {
    box.addEventListener("change", () => setCell(firstRow + place, axis, numberIn(box)));
  });
  line.menu.addEventListener("change", () => setCell(firstRow + place, 2, Number(line.menu.value)));
  lines.push(line);
  body.append(line.node);
}

/**
 * @param {HTMLInputElement} box
 * @param {string} value
 * @param {string} label
 */
function showValue(box, value, label) {
  box.setAttribute("aria-label", label);
  const last = given.get(box);
  if (last?.label === label && last.value === value) return;
  given.set(box, { label, value });
  box.value = value;
  box.removeAttribute("aria-invalid");
}

/**
 * @param {HTMLSelectElement} menu
 * @param {readonly string[]} classes
 * @param {number} k
 * @param {string} label
 */
function showClasses(menu, classes, k, label) {
  fill(menu, JSON.stringify(classes), () => classes.map((name, value) => element("option", { value }, name)));
  menu.value = String(k);
  menu.setAttribute("aria-label", label);
}

/**
 * @param {"axes" | "classes"} field
 * @param {"axis" | "class"} noun
 * @param {number} index
 */
function nameBox(field, noun, index) {
  const box = textBox({ maxlength: 80 });
  box.addEventListener("change", () => {
    const name = box.value.trim().toWellFormed();
    const taken = currentScene()[field].some((other, i) => i !== index && other === name);
    let fault = "";
    if (!name) fault = "Type a name.";
    else if (taken) fault = `Another ${noun} is already called “${name}”.`;
    if (!judge(box, fault)) return;
    /** @param {Scene} scene */
    const rename = (scene) =>
      index < scene[field].length ? { [field]: scene[field].with(index, name) } : null;
    store.edit(rename, { untouched: false });
  });
  return box;
}

/**
 * @param {"axes" | "classes"} field
 * @param {"axis" | "class"} noun
 */
function showNames(field, noun) {
  const names = currentScene()[field];
  const node = byId(`${noun}-names`);
  fill(node, String(names.length), () => names.map((_, i) => nameBox(field, noun, i)));
  node.querySelectorAll("input").forEach((box, i) => showValue(box, names[i], `Name of ${noun} ${i + 1}`));
}

/**
 * Lines are kept and refilled, so that the keyboard keeps its place.
 * @param {Scene} scene
 */
function showLines({ points, axes, classes }) {
  const page = points.slice(firstRow, firstRow + PAGE_LENGTH);
  while (lines.length < page.length) appendLine();
  while (lines.length > page.length) lines.pop()?.node.remove();
  page.forEach((point, place) => {
    const { heading, boxes, menu, action } = lines[place];
    const number = firstRow + place + 1;
    setText(heading, String(number));
    boxes.forEach((box, axis) => showValue(box, String(point[axis]), `${axes[axis]} of point ${number}`));
    showClasses(menu, classes, point[2], `Class of point ${number}`);
    action.setAttribute("aria-label", `Delete point ${number}`);
  });
}

/** @param {number} count */
function showPager(count) {
  const range = `${written(firstRow + 1)}–${written(firstRow + lines.length)} of ${written(count)}`;
  setText(byId("points-range"), count ? range : "No points");
  byId("points-goto").hidden = count <= 5 * PAGE_LENGTH;
  for (const pager of buttonsFor("points-page")) {
    const row = firstRow + PAGE_LENGTH * Number(pager.value);
    pager.setAttribute("aria-disabled", String(row < 0 || row >= count));
  }
}

function refresh() {
  const { scene } = store;
  if (!isOpen("points") || !scene) return;
  const { points, axes, classes } = scene;
  const lastPage = Math.max(Math.ceil(points.length / PAGE_LENGTH) - 1, 0);
  tell("");
  firstRow = clamp(firstRow, 0, lastPage * PAGE_LENGTH);
  showNames("axes", "axis");
  showNames("classes", "class");
  showLines(scene);
  showPager(points.length);
  axes.forEach((name, axis) => {
    setText(axisHeadings[axis], name);
    adder.boxes[axis].setAttribute("aria-label", `${name} of a new point`);
  });
  const k = Math.min(Number(adder.menu.value), classes.length - 1);
  showClasses(adder.menu, classes, k, "Class of a new point");
}

/** @param {number} row */
function goTo(row) {
  firstRow = Math.floor(row / PAGE_LENGTH) * PAGE_LENGTH;
  refresh();
}

/** @param {Event} event */
function addByKey(event) {
  if (!(event instanceof KeyboardEvent) || event.key !== "Enter") return;
  event.preventDefault(); // or the menu would open
  add();
}

function build() {
  adder.heading.textContent = "New";
  adder.boxes[0].id = "new-point";
  for (const field of [...adder.boxes, adder.menu]) field.addEventListener("keydown", addByKey);
  const pointHeading = element("th", { scope: "col" }, "Point");
  const classHeading = element("th", { scope: "col" }, "Class");
  const head = element("tr", {}, pointHeading, ...axisHeadings, classHeading, element("td"));
  const table = element("table", {}, element("thead", {}, head), body, element("tfoot", {}, adder.node));
  byId("points-table").append(table);

  const label = "Go to point";
  const jump = textBox({ id: "points-goto", placeholder: label, "aria-label": label, inputmode: "numeric" });
  jump.addEventListener("change", () => {
    const number = parseInt(jump.value.replace(/\D/g, "")) || 1;
    goTo(number - 1);
  });
  find("#points .apart", HTMLElement).before(jump);
}

/**
 * @param {EventTarget | null} box
 * @returns {box is HTMLInputElement}
 */
function isHalfTyped(box) {
  return box instanceof HTMLInputElement && box.value !== (given.get(box)?.value ?? "");
}

/** @param {KeyboardEvent} event */
function undoByKey(event) {
  const { target } = event;
  if (!isHalfTyped(target) && /^[zy]$/i.test(event.key) && (event.ctrlKey || event.metaKey)) pressKey(event);
}

/** @param {KeyboardEvent} event A second Escape closes the dialog. */
function abandonByKey(event) {
  const { key, target } = event;
  if (key !== "Escape" || !isHalfTyped(target)) return;
  event.preventDefault();
  target.value = given.get(target)?.value ?? "";
  judge(target, "");
}

export function startTable() {
  build();
  addCommands({ "points-page": (by) => goTo(firstRow + PAGE_LENGTH * Number(by)) });
  byId("points").addEventListener("keydown", undoByKey);
  byId("points").addEventListener("keydown", abandonByKey);
  on("scene", refresh);
  onOpening("points", () => {
    given = new WeakMap();
    tell("");
    refresh();
    adder.menu.value = String(drawingClass);
    adder.boxes[0].focus();
  });
}
