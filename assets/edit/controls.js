// The active lab's knobs, and the two that belong to the data: which pair, and Standardise.
"use strict";
{
  function setKnob(knob, value, gesture) {
    if (knob.kind === "Button") return LD.store.act(() => ({ do: "press", knob: knob.id }));
    const { lab } = LD.stage.view;
    const preset = LD.store.state.untouched && knob.presets?.[value];
    const options = { gesture: gesture ?? {}, passing: knob.id === "view" };
    const change = (scene) =>
      scene.lab === lab && { knobs: { ...scene.knobs, ...knob.sets, [knob.id]: value } };
    LD.player.pause();
    LD.store.edit(change, options);
    if (preset) LD.store.act(() => ({ do: "preset", preset }), { ...options, run: true, untouched: true });
  }

  function dataKnobs({ pair, unlike }, { classes, scaling }) {
    const options = classes.map((name, k) => [String(k), name]);
    const menu = (label, end) => ({ kind: "Choice", id: `pair-${end}`, label, options, end, menu: true });
    return [
      ...(pair && classes.length > 2 ? [menu("Uses two classes:", 0), menu("against", 1)] : []),
      ...(unlike || scaling ? [{ kind: "Toggle", id: "standardise", label: "Standardise" }] : []),
    ];
  }

  function setData({ end }, value) {
    if (end === undefined) return LD.store.act(() => ({ do: "standardise" }));
    const pair = LD.stage.view.pair.with(end, Number(value));
    if (pair[0] === pair[1]) pair[1 - end] = LD.stage.view.pair[end];
    LD.store.edit(() => ({ pair: pair.sort((a, b) => a - b) }));
  }

  function refresh() {
    const [{ view }, { scene }] = [LD.stage, LD.store];
    if (!view || view.lab !== scene?.lab) return;
    const valueOf = ({ id }) => view.shown[id] ?? scene.knobs[id];
    const home = ({ id, more }) => (id === "view" && !view.wide ? "tabs" : more ? "more" : "controls");
    for (const id of ["tabs", "controls", "more"]) {
      LD.widgets.mount(
        LD.byId(id),
        view.controls.filter((knob) => home(knob) === id),
        valueOf,
        setKnob,
      );
    }
    LD.byId("more-box").hidden = !LD.byId("more").children.length;
    const dataValue = ({ end }) => (end === undefined ? Boolean(scene.scaling) : String(view.pair[end]));
    LD.widgets.mount(LD.byId("data-controls"), dataKnobs(view, scene), dataValue, setData);
    LD.setText(LD.byId("hint"), view.hint);
  }

  LD.commands.lab = (lab) => {
    if (lab === LD.store.scene?.lab && !LD.store.nextAction) return;
    const action = ({ untouched, remembered }) => ({
      do: "lab",
      lab,
      untouched,
      knobs: remembered[lab] ?? {},
    });
    LD.store.act(action, { run: true, keepsUntouched: true });
  };

  LD.on("view", refresh);
  LD.on("scene", ({ scene }) => {
    LD.markPressed("lab", scene.lab);
    refresh();
  });
}
