// The dialog that asks which of a table's columns to use.
/** @import { ColumnsQuestion, Point } from "#wire" */
import { openDialog, tellIn } from "#edit/base/dialogs.js";
import { byId, element, setText } from "#show/dom.js";
import { smallPicture } from "#show/symbols.js";

const MOST_PREVIEWED = 40;
const PREVIEWED_AT_EACH_END = 3;

/**
 * @param {string} name
 * @param {readonly string[]} columns
 * @param {string | null} chosen
 * @param {HTMLOptionElement[]} others
 */
function menuOf(name, columns, chosen, ...others) {
  const options = columns.map((column) => element("option", { value: column }, column));
  const menu = element("select", { name, class: "form-select" }, ...options, ...others);
  menu.value = chosen ?? "";
  return menu;
}

/**
 * Of many columns, it shows those at either end and those that are chosen.
 * @param {ColumnsQuestion} question
 * @param {readonly string[]} chosen
 * @param {readonly string[]} lit
 */
function previewOf({ columns, preview }, chosen, lit) {
  const isShown = columns.map(
    (name, i) =>
      columns.length <= MOST_PREVIEWED ||
      Math.min(i, columns.length - 1 - i) < PREVIEWED_AT_EACH_END ||
      chosen.includes(name),
  );
  /** @type {(tag: "th" | "td", texts: readonly string[]) => HTMLElement} */
  const line = (tag, texts) => {
    const row = element("tr", {});
    texts.forEach((text, i) => {
      if (isShown[i]) row.append(element(tag, lit.includes(columns[i]) ? { class: "chosen" } : {}, text));
      else if (isShown[i - 1]) row.append(element(tag, {}, "…"));
    });
    return row;
  };
  return element("table", {}, line("th", columns), ...preview.map((texts) => line("td", texts)));
}

/**
 * @param {string} id
 * @param {{ shown: boolean, first: boolean }} state
 */
function showButton(id, { shown, first }) {
  byId(id).hidden = !shown;
  byId(id).classList.toggle("btn-accent", first);
  byId(id).classList.toggle("btn-plain", !first);
}

/**
 * @param {ColumnsQuestion} question
 * @param {{ x: string, y: string, label: string }} chosen
 */
function sketchOf({ places, classes }, { x, y, label }) {
  if (!Object.hasOwn(classes, label)) return `“${label}” has too many values to be the class.`;
  if (x === y) return `“${x}” is on both axes, so the points will lie on one line.`;
  /** @type {Point[]} */
  const points = classes[label].flatMap((k, row) => {
    const across = places[x][row];
    const up = y ? places[y][row] : 50;
    return k === null || across === null || up === null ? [] : [[5 + 0.9 * across, 5 + 0.9 * up, k]];
  });
  return smallPicture(points, 200, points.length > 30 ? 1.3 : 2.4);
}

/**
 * Returns a function that reads the answer, as options for opening the file.
 * @param {string} title
 * @param {ColumnsQuestion} question
 * @param {(sheet: string) => void} openSheet
 */
export function askForColumns(title, question, openSheet) {
  const { columns, numeric, rows, guess, whole } = question;
  const across = menuOf("x", numeric, guess.x);
  const up = menuOf("y", numeric, guess.y, element("option", { value: "" }, "Nothing (one dimension)"));
  const label = menuOf("label", columns, guess.label);
  const project = element("input", { type: "checkbox", name: "project", class: "form-check-input" });
  const sheet = menuOf("sheet", question.sheets, question.sheet);
  sheet.addEventListener("change", () => {
    openSheet(sheet.value);
    // Until its columns come, those on show are still this sheet's.
    sheet.value = question.sheet;
  });
  const sketch = element("div", { id: "columns-sketch" });

  // A wide table's two columns are put away until they are asked for.
  const two = element("input", { type: "checkbox", class: "form-check-input" });
  two.checked = !whole?.wide;
  const projecting = "Project all numeric columns on the two leading Fisher directions";
  const ofPlane = [
    element("label", {}, "Across", across),
    element("label", {}, "Up", up),
    element("label", { class: "form-switch" }, project, projecting),
  ];

  function markChosen() {
    across.disabled = project.checked;
    up.disabled = project.checked;
    for (const part of [...ofPlane, sketch]) part.hidden = !two.checked;
    const chosen = [label.value];
    if (two.checked && !project.checked) chosen.push(across.value, up.value);
    const lit = two.checked && project.checked ? [...chosen, ...numeric] : chosen;
    byId("columns-preview").replaceChildren(previewOf(question, chosen, lit));
    const choice = { x: across.value, y: up.value, label: label.value };
    sketch.replaceChildren(
      project.checked ? "The projection is made when you open it." : sketchOf(question, choice),
    );
    const wholeIsFirst = whole?.wide ? !two.checked : Boolean(whole?.first);
    showButton("open-whole", { shown: Boolean(whole), first: wholeIsFirst });
    showButton("open-columns", { shown: two.checked, first: !wholeIsFirst });
    tellIn("columns", "");
  }

  const form = element("form", { change: markChosen, submit: (event) => event.preventDefault() });
  if (question.sheets.length) form.append(element("label", {}, "Sheet", sheet));
  const ofClass = element("label", {}, "Class", label);
  if (whole?.wide) {
    form.append(
      ofClass,
      element("label", { class: "form-switch" }, two, "Plot just two columns"),
      ...ofPlane,
    );
  } else {
    form.append(ofPlane[0], ofPlane[1], ofClass, ofPlane[2]);
  }
  const [height, width] = [rows, columns.length].map((count) => count.toLocaleString("en"));
  setText(byId("columns-file"), `${title} has ${height} rows of ${width} columns. It begins:`);
  setText(byId("columns-offer"), whole?.words ?? "");
  setText(byId("open-whole"), whole?.button ?? "");
  setText(byId("open-columns"), whole ? "Open on a plane" : "Open");
  byId("columns-choices").replaceChildren(form, sketch);
  openDialog("columns");
  markChosen();
  (whole?.first ? byId("open-whole") : across).focus();
  return () => Object.fromEntries([...new FormData(form)].map(([name, value]) => [name, String(value)]));
}
