// Opening a scene or a table: by button, drop or paste. Python reads it, and may ask which columns.
/** @import { Scene } from "#wire" */
import { config } from "#edit/base/config.js";
import { closeDialogs, tellIn } from "#edit/base/dialogs.js";
import { messages } from "#edit/base/messages.js";
import { askForColumns } from "#edit/files/columns.js";
import { store, sync } from "#edit/state/model.js";
import { explain, python } from "#edit/state/python.js";
import { addCommands, isElsewhere, isTypedElsewhere } from "#show/commands.js";
import { element, pageRoot } from "#show/dom.js";
import { emit, on } from "#show/events.js";
import { known } from "#show/values.js";

/** @typedef {Record<string, string>} Columns */

const ADDRESS = /^\S*([?&](lab|preset|lesson)|#(scene|lesson))=\S*$/;
const UNREAD = "did not answer, or the file could not be read. Your points are kept.";

let lastOpening = Promise.resolve();
/** @type {{ file: Blob, answer: () => Columns } | null} */
let asked = null;

/** @returns {Promise<Scene>} */
function sceneOnceThere() {
  return new Promise((resolve) => (store.scene ? resolve(store.scene) : on("scene", resolve)));
}

/** @param {Blob} file */
async function isLesson(file) {
  if (!/^\s*\{/.test(await file.slice(0, 256).text())) return false;
  try {
    return "steps" in JSON.parse(await file.text());
  } catch {
    return false; // Python says what is wrong with it.
  }
}

/**
 * @param {Blob} file
 * @param {Columns} columns
 */
async function read(file, columns) {
  const { upload } = config.limits;
  if (file.size > upload) {
    const advice = "Save a copy with fewer rows, columns or decimals.";
    return tellIn("columns", `The file is past the limit of ${upload >> 20} MB. ${advice}`);
  }
  if (await isLesson(file)) return emit("lesson-file", await file.text());
  const { version, lab, knobs, notation } = await sceneOnceThere();
  const into = JSON.stringify({ version, lab, knobs, notation, classes: [], points: [] });
  const name = file instanceof File ? file.name : "";
  const { scene, notes = [], question } = await python.open(file, { name, into, ...columns });
  if (question) {
    asked = {
      file,
      answer: askForColumns(name || "The pasted table", question, (sheet) => open(file, { sheet })),
    };
    return;
  }
  closeDialogs();
  store.open(known(scene));
  emit("file");
  messages.notice(notes.join(" "));
}

/**
 * Files open in the order they were given, and the plane is busy until the last has.
 * @param {Blob} file
 * @param {Columns} columns
 */
function open(file, columns = {}) {
  if (!Object.keys(columns).length) closeDialogs();
  lastOpening = lastOpening
    .then(() => read(file, columns))
    .catch((error) => tellIn("columns", explain(error, `${python.name} ${UNREAD}`)));
  sync.during(lastOpening);
}

/** @param {ClipboardEvent} event */
function paste(event) {
  const { target, clipboardData } = event;
  const inBox =
    target instanceof Element && target.closest("input:not([type=range], [type=checkbox]), textarea");
  if (inBox || !clipboardData || isTypedElsewhere(event)) return;
  // A spreadsheet copies a picture of the cells as well, so text comes first.
  const text = clipboardData.getData("text/plain");
  if (ADDRESS.test(text.trim())) return emit("pasted-address", text.trim());
  const file = text.trim() ? new Blob([text]) : clipboardData.files[0];
  if (file) open(file);
}

/** @param {DragEvent} event */
function drag(event) {
  const { type, dataTransfer } = event;
  if (!dataTransfer?.types.includes("Files") || isElsewhere(event)) return;
  event.preventDefault();
  document.body.classList.toggle("dropping", type === "dragover");
  if (type === "drop" && dataTransfer.files.length) open(dataTransfer.files[0]);
}

export function startOpening() {
  const input = element("input", {
    type: "file",
    class: "visually-hidden",
    tabindex: -1,
    "aria-label": "Open a file",
  });
  input.addEventListener("change", () => {
    if (input.files?.length) open(input.files[0]);
    input.value = ""; // or the same file, chosen again, would be no change
  });
  pageRoot().prepend(input);
  addCommands({
    "choose-file": () => input.click(),
    "open-columns": () => asked && open(asked.file, asked.answer()),
    "open-whole": () => asked && open(asked.file, { ...asked.answer(), whole: "on" }),
  });
  document.addEventListener("paste", paste);
  document.addEventListener("dragover", drag);
  document.addEventListener("dragleave", drag);
  document.addEventListener("drop", drag);
}
