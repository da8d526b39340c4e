// Shows one moment of a view, at most once for each refresh of the display.
"use strict";
{
  const REST_AFTER_MS = 90;
  const WORDS_EVERY_MS = 80;
  let [wordsShown, wordsTimer] = [0, 0];
  let [scheduled, fresh, drawn, restTimer, generation] = [false, false, 0, 0, 0];

  function figureOf(frame, name) {
    const { view, scene, held } = stage;
    const figure = frame.figures[name];
    const data = figure?.data.flatMap((i) => LD.points.fill(view.pool[i], scene, view.flat, held));
    return figure && { data, layout: view.pool[figure.layout] };
  }

  // Laying out formulas costs more than painting, and nobody reads 60 of them a second.
  function showWords() {
    clearTimeout(wordsTimer);
    const wait = stage.dragging ? wordsShown + WORDS_EVERY_MS - performance.now() : 0;
    if (wait > 0) return void (wordsTimer = setTimeout(showWords, wait));
    wordsShown = performance.now();
    LD.words.show(stage.view, stage.frame);
  }

  function draw() {
    scheduled = false;
    const { view, position, frame } = stage;
    const before = view.frames[Math.floor(position)];
    if (document.body.classList.contains("wide") !== view.wide) {
      document.body.classList.toggle("wide", view.wide);
      Object.values(stage.figures).forEach((figure) => figure.measure());
    }
    showWords();
    for (const [name, figure] of Object.entries(stage.figures)) {
      if (name === "companion" && frame.stale) continue;
      const next = figureOf(frame, name);
      figure.show(before === frame ? next : LD.tween(figureOf(before, name), next, position % 1));
    }
    drawn += fresh;
    fresh = false;
    Object.assign(LD.byId("plane").dataset, { points: stage.scene.points.length, drawn, frame: stage.step });
    LD.emit("drawn");
    restTimer = setTimeout(rest, REST_AFTER_MS);
  }

  async function rest() {
    if (stage.moving || stage.waiting()) return;
    const mine = generation;
    for (const figure of Object.values(stage.figures)) {
      await figure.rest();
      if (mine !== generation) return;
    }
    await document.fonts.ready;
    if (mine !== generation) return;
    LD.words.announce();
    LD.byId("plane").dataset.busy = false;
    LD.emit("rested");
  }

  const stage = (LD.stage = {
    view: null,
    scene: null,
    // Between two frames while they glide.
    position: 0,
    // The index of the point being dragged.
    held: null,
    dragging: false,
    figures: {},
    // Whether a newer view is on its way. An exported page never waits.
    waiting: () => false,

    get step() {
      return Math.ceil(this.position);
    },
    get frame() {
      return this.view.frames[this.step];
    },
    get moving() {
      return this.dragging || LD.player.moving;
    },

    setView(view) {
      Object.assign(stage, { view, position: view.step });
      fresh = true;
      LD.emit("view", view);
      stage.redraw();
    },

    setScene(scene) {
      const turned = stage.scene?.camera !== scene.camera;
      stage.scene = scene;
      if (turned) Object.values(stage.figures).forEach((figure) => figure.refreshSpace());
      stage.redraw();
    },

    // The player paints at once, since it already runs in step with the display.
    redraw({ now = false } = {}) {
      generation++;
      clearTimeout(restTimer);
      LD.byId("plane").dataset.busy = true;
      if (!stage.view || !stage.scene || scheduled) return;
      if (now) return draw();
      scheduled = true;
      requestAnimationFrame(draw);
    },

    hover: (row) => Object.values(stage.figures).forEach((figure) => figure.hover(row)),
  });

  LD.on("build", () => {
    for (const name of ["plane", "side", "companion"]) stage.figures[name] = new LD.Figure(LD.byId(name));
  });
  LD.on("look", () => {
    Object.values(stage.figures).forEach((figure) => (figure.figure = null));
    stage.redraw();
  });
}
