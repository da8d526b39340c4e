// A widget for each kind of knob. Each takes the knob and `set(value, gesture)`, and gives its
// nodes and `show(value)`.
"use strict";
{
  const { element } = LD;
  const MOST_LETTERS_IN_BUTTONS = 34;

  const written = (value) => String(Number(value.toPrecision(4))).replace("-", "−");
  const caption = ({ label }) => element("span", { class: "caption" }, label);

  function numberBox(label, set) {
    const box = element("input", { type: "text", class: "number", "aria-label": label, autocomplete: "off" });
    let known = 0;
    const show = (value) => {
      known = value;
      if (!box.typing) box.value = written(value);
    };
    box.addEventListener("input", () => (box.typing = true));
    box.addEventListener("blur", () => (box.typing = false));
    box.addEventListener("change", () => {
      const text = box.value.replace("−", "-").trim();
      const value = Number(text.replace(/^(-?\d*),(\d{1,2})$/, "$1.$2"));
      box.typing = false;
      if (text && Math.abs(value) <= LD.config.limits.coordinate) return set(value);
      LD.messages.notice(`${label} must be a number, such as −1.5.`);
      show(known);
    });
    return { box, show };
  }

  function optionButtons({ label, options }, pick) {
    const buttons = options.map(([value, text]) => LD.button({ value, click: () => pick(value) }, text));
    const group = element("div", { class: "buttons", role: "group", "aria-label": label }, ...buttons);
    const mark = (chosen) =>
      buttons.forEach((button) => button.setAttribute("aria-pressed", chosen.includes(button.value)));
    return { group, mark };
  }

  LD.widgets = {
    Number(knob, set) {
      const { label, low, high, step, stops } = knob;
      const range = stops.length ? { min: 0, max: stops.length - 1 } : { min: low, max: high, step };
      const slider = element("input", { type: "range", "aria-label": label, ...range });
      const typed = numberBox(`${label}, typed`, (value) => {
        if (value < low || value > high)
          LD.messages.notice(`${label} runs from ${written(low)} to ${written(high)}.`);
        set(LD.clamp(knob.whole ? Math.round(value) : value, low, high));
      });
      let gesture;
      slider.addEventListener("pointerdown", () => {
        gesture = {};
        const over = new AbortController();
        const end = () => {
          over.abort();
          gesture = undefined;
          LD.endDrag();
        };
        for (const type of ["pointerup", "pointercancel"])
          addEventListener(type, end, { signal: over.signal });
      });
      slider.addEventListener("input", () => {
        LD.stage.dragging = Boolean(gesture);
        set(stops.length ? stops[slider.value] : Number(slider.value), gesture);
      });
      const show = (value) => {
        const gaps = stops.map((stop) => Math.abs(stop - value));
        LD.setRange(slider, gesture ? slider.value : stops.length ? gaps.indexOf(Math.min(...gaps)) : value);
        slider.setAttribute("aria-valuetext", written(value));
        typed.show(value);
      };
      return { nodes: [caption(knob), slider, typed.box], show };
    },

    Choice(knob, set) {
      const letters = knob.options.reduce((sum, [, text]) => sum + text.length + 3, 0);
      if (knob.id === "view" || (letters <= MOST_LETTERS_IN_BUTTONS && !knob.menu)) {
        const { group, mark } = optionButtons(knob, set);
        return { nodes: [caption(knob), group], show: (value) => mark([value]) };
      }
      const options = knob.options.map(([value, text]) => element("option", { value }, text));
      const menu = element(
        "select",
        { class: "form-select", "aria-label": knob.label, change: () => set(menu.value) },
        ...options,
      );
      return { nodes: [caption(knob), menu], show: (value) => (menu.value = value) };
    },

    Picks(knob, set) {
      let chosen = [];
      const toggled = (value) =>
        chosen.includes(value) ? chosen.filter((other) => other !== value) : [...chosen, value];
      const { group, mark } = optionButtons(knob, (value) => set(toggled(value)));
      return { nodes: [caption(knob), group], show: (value) => mark((chosen = value)) };
    },

    Toggle({ label }, set) {
      const box = element("input", {
        type: "checkbox",
        role: "switch",
        class: "form-check-input",
        change: () => set(box.checked),
      });
      return {
        nodes: [element("label", { class: "form-switch" }, box, label)],
        show: (value) => (box.checked = value),
      };
    },

    Numbers(knob, set) {
      let values = [];
      const boxes = knob.fields.map((field, i) =>
        numberBox(`${knob.label} ${field}`, (value) => set(values.with(i, value))),
      );
      const fields = boxes.map(({ box }, i) => element("label", { class: "field" }, knob.fields[i], box));
      const show = (given) => {
        values = knob.fields.map((_, i) => given[i] ?? 0);
        boxes.forEach((box, i) => box.show(values[i]));
      };
      return { nodes: [caption(knob), element("div", { class: "fields" }, ...fields)], show };
    },

    Button: ({ label }, set) => ({ nodes: [LD.button({ click: () => set() }, label)], show() {} }),

    // Keep `node` filled with widgets for the knobs, showing `valueOf(knob)`.
    mount(node, knobs, valueOf, set) {
      const build = () => {
        node.widgets = knobs.map((knob) =>
          LD.widgets[knob.kind](knob, (value, gesture) => set(knob, value, gesture)),
        );
        const row = ({ id, kind }, i) =>
          element(
            "div",
            { class: `knob ${kind.toLowerCase()}-knob`, "data-knob": id },
            ...node.widgets[i].nodes,
          );
        return knobs.map(row);
      };
      LD.fill(node, JSON.stringify(knobs), build);
      knobs.forEach((knob, i) => node.widgets[i].show(valueOf(knob)));
    },
  };
}
