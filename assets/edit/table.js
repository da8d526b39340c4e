// The points as a table to type in, a page at a time, with the names of the axes and classes.
"use strict";
{
  const { element } = LD;
  const ROWS = 8;
  const NUMBER = /^[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?$/i;
  let [first, body, head, adder] = [0, null, null, null];

  const tell = (text) => LD.setText(LD.byId("points-message"), text);
  const textBox = (attributes) =>
    element("input", { type: "text", class: "form-control", autocomplete: "off", ...attributes });
  const cells = (...nodes) => nodes.map((node) => element("td", {}, node));

  function judged(input, fault) {
    input.setAttribute("aria-invalid", Boolean(fault));
    tell(fault || "");
    return !fault;
  }

  function numberIn(input) {
    const [text, most] = [input.value.trim().replaceAll("−", "-"), LD.config.limits.coordinate];
    const fault = !NUMBER.test(text)
      ? "Type a number such as −1.5, with a point for decimals and no separators."
      : Math.abs(text) > most && "That number is past the limit of ±10¹⁵.";
    return judged(input, fault) ? Number(text) : null;
  }

  function warnIfHidden(point) {
    const { scene } = LD.store;
    const at = LD.points.shown(scene, point, LD.stage.view?.flat);
    const outside = at.some(
      (value, axis) => value < scene.window[2 * axis] || value > scene.window[2 * axis + 1],
    );
    if (outside) tell("That point lies outside the view. Fit the view to see it.");
  }

  function setCell(row, column, value) {
    if (value === null) return;
    LD.store.editPoints((points) => points[row] && points.with(row, points[row].with(column, value)));
    warnIfHidden(LD.store.scene.points[row]);
  }

  function add() {
    const [across, up, menu] = adder;
    const point = [];
    for (const input of [across, up]) {
      point.push(input === up && !up.value && LD.stage.view?.flat ? 0 : numberIn(input));
      if (point.at(-1) === null) return input.focus();
    }
    const most = LD.config.limits.points;
    if (LD.store.scene.points.length >= most)
      return tell(`The limit is ${most.toLocaleString("en")} points.`);
    first = Infinity;
    LD.store.editPoints((points) => [...points, [...point, Number(menu.value)]]);
    across.value = up.value = "";
    across.focus();
    warnIfHidden(point);
  }

  function remove(row) {
    LD.store.editPoints((points) => points.toSpliced(row, 1));
    if (!LD.byId("points").contains(document.activeElement))
      ([...body.querySelectorAll("button")].at(-1) ?? adder[0]).focus();
  }

  function pointRow(place) {
    const boxes = [0, 1].map((column) =>
      textBox({ change: ({ target }) => setCell(first + place, column, numberIn(target)) }),
    );
    const menu = element("select", {
      class: "form-select",
      change: () => setCell(first + place, 2, Number(menu.value)),
    });
    return element(
      "tr",
      {},
      element("th", { scope: "row" }),
      ...cells(...boxes, menu, LD.button({ click: () => remove(first + place) }, "Delete")),
    );
  }

  // What is being typed is left alone.
  function showValue(input, value, label) {
    input.setAttribute("aria-label", label);
    if (input.shown === `${label} ${value}`) return;
    input.shown = `${label} ${value}`;
    input.value = value;
    input.removeAttribute("aria-invalid");
  }

  function showClasses(menu, classes, k, label) {
    LD.fill(menu, JSON.stringify(classes), () =>
      classes.map((name, value) => element("option", { value }, name)),
    );
    menu.value = k;
    menu.setAttribute("aria-label", label);
  }

  function showNames(id, field, noun) {
    const names = LD.store.scene[field];
    const rename =
      (i) =>
      ({ target }) => {
        const name = target.value.trim().toWellFormed();
        const taken = LD.store.scene[field].some((other, j) => j !== i && other === name);
        if (!judged(target, name ? taken && `Another ${noun} is already called “${name}”.` : "Type a name."))
          return;
        LD.store.edit((scene) => i < scene[field].length && { [field]: scene[field].with(i, name) }, {
          untouched: false,
        });
      };
    LD.fill(LD.byId(id), names.length, () =>
      names.map((_, i) => textBox({ maxlength: 80, change: rename(i) })),
    );
    names.forEach((name, i) => showValue(LD.byId(id).children[i], name, `Name of ${noun} ${i + 1}`));
  }

  function refresh() {
    if (!LD.byId("points").open || !LD.store.scene) return;
    const { points, axes, classes } = LD.store.scene;
    first = LD.clamp(first, 0, Math.max(Math.ceil(points.length / ROWS) - 1, 0) * ROWS);
    const shown = points.slice(first, first + ROWS);
    showNames("axis-names", "axes", "axis");
    showNames("class-names", "classes", "class");
    axes.forEach((name, i) => LD.setText(head.children[i + 1], name));
    // Rows are kept and refilled, so that the keyboard keeps its place.
    while (body.children.length < shown.length) body.append(pointRow(body.children.length));
    while (body.children.length > shown.length) body.lastChild.remove();
    shown.forEach((point, place) => {
      const [line, n] = [body.children[place], first + place + 1];
      const [across, up, menu, button] = line.querySelectorAll("input, select, button");
      LD.setText(line.firstChild, String(n));
      [across, up].forEach((input, i) => showValue(input, point[i], `${axes[i]} of point ${n}`));
      showClasses(menu, classes, point[2], `Class of point ${n}`);
      button.setAttribute("aria-label", `Delete point ${n}`);
    });
    axes.forEach((name, i) => adder[i].setAttribute("aria-label", `${name} of a new point`));
    showClasses(adder[2], classes, Math.min(adder[2].value, classes.length - 1), "Class of a new point");
    const count = (n) => n.toLocaleString("en");
    LD.setText(
      LD.byId("points-range"),
      points.length
        ? `${count(first + 1)}–${count(first + shown.length)} of ${count(points.length)}`
        : "No points",
    );
    LD.byId("points-goto").hidden = points.length <= 5 * ROWS;
    for (const button of document.getElementsByName("points-page")) {
      button.setAttribute("aria-disabled", !points[first + ROWS * button.value]);
    }
  }

  function goTo(row) {
    first = Math.floor(row / ROWS) * ROWS;
    refresh();
  }
  LD.commands["points-page"] = (by) => goTo(first + ROWS * by);

  LD.on("build", () => {
    const keydown = ({ key }) => key === "Enter" && add();
    adder = [
      textBox({ id: "new-point", keydown }),
      textBox({ keydown }),
      element("select", { class: "form-select" }),
    ];
    const titles = ["Point", "", "", "Class"].map((title) => element("th", { scope: "col" }, title));
    [head, body] = [element("tr", {}, ...titles, element("td")), element("tbody")];
    const adding = element(
      "tr",
      {},
      element("th", { scope: "row" }, "New"),
      ...cells(...adder, LD.button({ class: "btn btn-accent", click: add }, "Add")),
    );
    LD.byId("points-table").append(
      element("table", {}, element("thead", {}, head), body, element("tfoot", {}, adding)),
    );
    const jump = ({ target }) => goTo((parseInt(target.value.replace(/\D/g, "")) || 1) - 1);
    const goto = textBox({
      id: "points-goto",
      placeholder: "Go to point",
      "aria-label": "Go to point",
      inputmode: "numeric",
      change: jump,
    });
    LD.byId("points").querySelector(".apart").before(goto);
  });
  LD.on("scene", refresh);
  LD.on("dialog", (id) => {
    if (id !== "points") return;
    for (const input of LD.byId(id).querySelectorAll("input")) input.shown = null;
    tell("");
    refresh();
    adder[2].value = LD.tools.drawingClass;
    adder[0].focus();
  });
}
