// The dialog that asks which of a table's columns to use.
/** @import { ColumnsQuestion, Point } from "#wire" */
import { openDialog, tellIn } from "#edit/base/dialogs.js";
import { byId, element, setText } from "#show/dom.js";
import { smallPicture } from "#show/symbols.js";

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

/** @param {ColumnsQuestion} question */
function previewOf({ columns, preview }) {
  /** @type {(tag: "th" | "td", texts: readonly string[]) => HTMLElement} */
  const line = (tag, texts) => element("tr", {}, ...texts.map((text) => element(tag, {}, text)));
  return element("table", {}, line("th", columns), ...preview.map((texts) => line("td", texts)));
}

/**
 * @param {ColumnsQuestion} question
 * @param {{ x: string, y: string, label: string }} chosen
 */
function sketchOf({ places, classes }, { x, y, label }) {
  if (!Object.hasOwn(classes, label)) return `“${label}” has too many values to be the class.`;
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
  const { columns, numeric, rows, guess } = question;
  const across = menuOf("x", numeric, guess.x);
  const up = menuOf("y", numeric, guess.y, element("option", { value: "" }, "Nothing (one dimension)"));
  const label = menuOf("label", columns, guess.label);
  const project = element("input", { type: "checkbox", name: "project", class: "form-check-input" });
  const table = previewOf(question);
  const sheet = menuOf("sheet", question.sheets, question.sheet);
  sheet.addEventListener("change", () => {
    openSheet(sheet.value);
    // Until its columns come, those on show are still this sheet's.
    sheet.value = question.sheet;
  });
  const sketch = element("div", { id: "columns-sketch" });

  function markChosen() {
    across.disabled = project.checked;
    up.disabled = project.checked;
    const chosen = [label.value, ...(project.checked ? numeric : [across.value, up.value])];
    for (const line of table.rows) {
      for (const cell of line.cells)
        cell.classList.toggle("chosen", chosen.includes(columns[cell.cellIndex]));
    }
    const choice = { x: across.value, y: up.value, label: label.value };
    sketch.replaceChildren(
      project.checked ? "The projection is made when you open it." : sketchOf(question, choice),
    );
    tellIn("columns", "");
  }

  const projecting = "Project all numeric columns on the two leading Fisher directions";
  const form = element(
    "form",
    { change: markChosen, submit: (event) => event.preventDefault() },
    ...(question.sheets.length ? [element("label", {}, "Sheet", sheet)] : []),
    element("label", {}, "Across", across),
    element("label", {}, "Up", up),
    element("label", {}, "Class", label),
    element("label", { class: "form-switch" }, project, projecting),
  );
  setText(byId("columns-file"), `${title} has ${rows.toLocaleString("en")} rows. It begins:`);
  byId("columns-preview").replaceChildren(table);
  byId("columns-choices").replaceChildren(form, sketch);
  openDialog("columns");
  markChosen();
  across.focus();
  return () => Object.fromEntries([...new FormData(form)].map(([name, value]) => [name, String(value)]));
}
