// Opening a scene or a table: by button, drop or paste. Python reads it, and may ask which columns.
"use strict";
{
  const { element } = LD;
  let [input, turn, asked] = [null, Promise.resolve(), null];

  const firstScene = new Promise((resolve) => LD.on("scene", ({ scene }) => resolve(scene)));
  const tell = (text) =>
    LD.byId("columns").open ? LD.setText(LD.byId("columns-message"), text) : LD.messages.notice(text);

  async function isLesson(file) {
    if (!/^\s*\{/.test(await file.slice(0, 256).text())) return false;
    try {
      return "steps" in JSON.parse(await file.text());
    } catch {
      return false; // Python says what is wrong with it.
    }
  }

  async function read(file, choice) {
    const { upload } = LD.config.limits;
    if (file.size > upload)
      return tell(
        `The file is past the limit of ${upload >> 20} MB. Save a copy with fewer rows or columns.`,
      );
    if (await isLesson(file)) return LD.emit("lesson-file", await file.text());
    const { version, lab, knobs, notation } = LD.store.scene ?? (await firstScene);
    const into = JSON.stringify({ version, lab, knobs, notation, classes: [], points: [] });
    const query = new URLSearchParams({ name: file.name ?? "", into, ...choice });
    const response = await LD.server.post(`api/open?${query}`, file, "application/octet-stream");
    const { scene, notes, question, error } = await response.json();
    if (error) return tell(error);
    if (question) return ask(file, question);
    LD.commands.close();
    LD.store.replace(scene);
    LD.messages.notice(notes.join(" "));
  }

  // Files open in the order they were given, and the plane is busy until the last has.
  function open(file, choice = {}) {
    if (!choice.label) LD.commands.close();
    turn = turn
      .then(() => read(file, choice))
      .catch(() => tell("The file could not be read, or the server did not answer. Your points are kept."));
    LD.sync.during(turn);
  }

  function ask(file, { columns, numeric, preview, rows, guess }) {
    const menu = (name, title, options) => {
      const select = element(
        "select",
        { name, class: "form-select" },
        ...options.map(([value, text]) => element("option", { value }, text)),
      );
      select.value = guess[name] ?? "";
      return element("label", {}, title, select);
    };
    const named = (names) => names.map((name) => [name, name]);
    const project = element("input", { type: "checkbox", name: "project", class: "form-check-input" });
    const form = element(
      "form",
      { change: () => mark(form.elements), submit: (event) => event.preventDefault() },
      menu("x", "Across", named(numeric)),
      menu("y", "Up", [...named(numeric), ["", "Nothing (one dimension)"]]),
      menu("label", "Class", named(columns)),
      element(
        "label",
        { class: "form-switch" },
        project,
        "Project all numeric columns on the two leading Fisher directions",
      ),
    );
    const line = (tag, cells) => element("tr", {}, ...cells.map((text) => element(tag, {}, text)));
    const table = element("table", {}, line("th", columns), ...preview.map((cells) => line("td", cells)));
    const mark = ({ x, y, label }) => {
      x.disabled = y.disabled = project.checked;
      const chosen = [label.value, ...(project.checked ? numeric : [x.value, y.value])];
      for (const cell of table.querySelectorAll("th, td"))
        cell.classList.toggle("chosen", chosen.includes(columns[cell.cellIndex]));
      tell("");
    };
    asked = { file, form };
    LD.setText(
      LD.byId("columns-file"),
      `${file.name ?? "The pasted table"} has ${rows.toLocaleString("en")} rows. It begins:`,
    );
    LD.byId("columns-preview").replaceChildren(table);
    LD.byId("columns-choices").replaceChildren(form);
    LD.commands.dialog("columns");
    mark(form.elements);
    form.elements.x.focus();
  }

  function paste(event) {
    if (event.target.closest?.("input:not([type=range], [type=checkbox]), textarea")) return;
    // A spreadsheet copies a picture of the cells as well, so text comes first.
    const text = event.clipboardData.getData("text/plain");
    const fragment = text.trim().match(/^\S*(#scene=\S*)$/)?.[1];
    const file = text.trim() ? new Blob([text]) : event.clipboardData.files[0];
    if (fragment) LD.store.act(() => ({ do: "open", fragment }), { run: true, untouched: false });
    else if (file) open(file);
  }

  function drag(event) {
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    document.body.classList.toggle("dropping", event.type === "dragover");
    if (event.type === "drop" && event.dataTransfer.files.length) open(event.dataTransfer.files[0]);
  }

  LD.commands["choose-file"] = () => input.click();
  LD.commands["open-columns"] = () => open(asked.file, Object.fromEntries(new FormData(asked.form)));

  LD.on("start", () => {
    const change = () => {
      if (input.files.length) open(input.files[0]);
      input.value = ""; // or the same file, chosen again, would be no change
    };
    const accept = ".csv,.tsv,.txt,.dat,.data,.xlsx,.json";
    input = element("input", {
      type: "file",
      accept,
      class: "visually-hidden",
      tabindex: -1,
      "aria-label": "Open a file",
      change,
    });
    document.body.prepend(input);
    document.addEventListener("paste", paste);
    for (const type of ["dragover", "dragleave", "drop"]) document.addEventListener(type, drag);
  });
}
