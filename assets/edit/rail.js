// The data rail: classes, presets and the sample's size and noise.
"use strict";
{
  const SIZES = [4, 6, 10, 20, 30, 40, 50, 60, 80, 100, 150, 200, 300, 500, 1000, 2000, 5000, 10000, 20000];
  const LETTERS = [..."ABCDEFGHIJKLMNOPQRSTUVWXYZ"];

  function thumbnail(value) {
    const { title, points } = LD.config.presets[value];
    const picture = LD.symbols.picture(points, 64, points.length > 8 ? 3.4 : 8);
    return LD.button({ name: "preset", value, class: "thumbnail" }, picture, title);
  }

  function classButtons(classes) {
    const buttons = classes.map((name, value) =>
      LD.button(
        { name: "class", value, title: name },
        LD.symbols.picture([[50, 50, value]], 12, 38),
        LD.element("span", {}, name),
      ),
    );
    const full = classes.length >= LD.config.limits.classes;
    return [...buttons, LD.button({ name: "add-class", ...(full && { disabled: "" }) }, "+ Class")];
  }

  function resample(changes, gesture) {
    const action = ({ scene }) => ({ do: "preset", ...scene.source, ...changes });
    LD.store.act(action, { gesture, untouched: false });
  }

  function refresh() {
    const { scene, past, future } = LD.store.state;
    if (!scene) return;
    const [{ limits, featured }, theme] = [LD.config, document.documentElement.dataset.bsTheme];
    LD.fill(LD.byId("classes"), JSON.stringify([theme, scene.classes]), () => classButtons(scene.classes));
    LD.commands.class(LD.tools.drawingClass);
    LD.fill(LD.byId("featured"), theme + scene.lab, () => featured[scene.lab].map(thumbnail));
    LD.markPressed("preset", scene.source?.preset);
    const sliders = [
      { kind: "Number", id: "n", label: "Points", low: 0, high: limits.points, stops: SIZES, whole: true },
      { kind: "Number", id: "noise", label: "Noise", low: 0, high: limits.noise, step: 0.1, stops: [] },
    ];
    const sampled = scene.source?.n !== undefined;
    const set = ({ id }, value, gesture) => resample({ [id]: value }, gesture);
    LD.widgets.mount(LD.byId("sample"), sampled ? sliders : [], ({ id }) => scene.source[id] ?? 1, set);
    for (const [name, usable] of Object.entries({
      undo: past.length,
      redo: future.length,
      resample: sampled,
    })) {
      document.querySelector(`button[name="${name}"]`).disabled = !usable;
    }
  }

  Object.assign(LD.commands, {
    class(k) {
      LD.tools.drawingClass = Math.min(Number(k), (LD.store.scene?.classes.length ?? 2) - 1);
      LD.markPressed("class", LD.tools.drawingClass);
    },
    "add-class"() {
      LD.store.edit(({ classes }) => {
        const name = LETTERS.find((letter) => !classes.includes(letter));
        return classes.length < LD.config.limits.classes && { classes: [...classes, name] };
      });
      LD.commands.class(Infinity);
    },
    preset(preset) {
      LD.commands.close();
      LD.store.act(() => ({ do: "preset", preset }), { run: true, untouched: false });
    },
    resample: () => resample({ seed: Math.floor(Math.random() * 1e6) }),
  });
  for (let k = 0; k < 9; k++) LD.keys[k + 1] = () => LD.commands.class(k);

  LD.on("scene", refresh);
  LD.on("look", refresh);
  LD.on("dialog", (id) => {
    if (id !== "presets") return;
    LD.fill(LD.byId("all-presets"), document.documentElement.dataset.bsTheme, () =>
      Object.keys(LD.config.presets).map(thumbnail),
    );
    refresh();
  });
}
