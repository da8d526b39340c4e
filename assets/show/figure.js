// One figure on the page: the live layer while it moves, and Plotly once it rests.
"use strict";
{
  const MOST_SVG_MARKS = 1200;
  const OPTIONS = { displayModeBar: false, showSendToCloud: false, doubleClick: false, showTips: false };
  // While things move, 3-D may take this share of the time, so that the plane stays quick.
  const SPACE_SHARE = 0.3;
  const OPPOSITE = { top: "bottom", bottom: "top", left: "right", right: "left" };
  let loading, webgl;

  LD.plotly = () =>
    (loading ??= window.Plotly
      ? Promise.resolve(window.Plotly)
      : new Promise((resolve, reject) => {
          const load = () => resolve(window.Plotly);
          const error = () => {
            loading = null;
            reject(new Error("plotly.js could not be loaded."));
          };
          document.head.append(LD.element("script", { src: LD.config.plotly, load, error }));
        }));

  function hasWebGL() {
    if (webgl === undefined) {
      const context = document.createElement("canvas").getContext("webgl");
      webgl = Boolean(context);
      context?.getExtension("WEBGL_lose_context")?.loseContext();
    }
    return webgl;
  }

  const painted = () => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
  const same = (a, b) =>
    a?.layout === b?.layout && a?.data.length === b?.data.length && !a?.data.some((t, i) => t !== b.data[i]);

  LD.Figure = class {
    constructor(node) {
      this.node = node;
      this.plot = LD.element("div", { class: "plotly-layer", "aria-hidden": true });
      this.canvas = LD.element("canvas", { class: "live-layer", "aria-hidden": true });
      this.ring = LD.element("div", { class: "hover-ring", hidden: "" });
      this.excuse = LD.element("p", { class: "excuse", hidden: "" });
      this.excuse.textContent =
        "This 3-D view needs WebGL, which this browser lacks or has turned off. The rest still works.";
      node.append(this.plot, this.canvas, this.ring, this.excuse);
      this.size = [0, 0];
      this.hovered = null;
      new ResizeObserver(() => this.measure() && LD.stage.redraw()).observe(node);
    }

    measure() {
      const size = [this.node.clientWidth, this.node.clientHeight];
      if (size.join() === this.size.join()) return false;
      [this.size, this.figure] = [size, null];
      return true;
    }

    show(source) {
      const figure = source && { data: source.data.map(LD.look.apply), layout: LD.look.apply(source.layout) };
      if (this.node.hidden !== !figure) this.node.hidden = !figure;
      if (figure && !this.size[0]) this.measure();
      if (same(figure, this.figure)) return;
      this.figure = figure;
      if (!figure || !this.size[0]) return;
      const space = Boolean(figure.layout.scene);
      this.excuse.hidden = !space || hasWebGL();
      this.canvas.hidden = space;
      if (space) this.catchUp();
      else this.scales = LD.paint(this.canvas, figure, ...this.size);
      this.placeRing();
    }

    // Resolves once Plotly shows the newest figure, or the live layer is to keep it.
    async rest() {
      const { figure } = this;
      if (!figure || !this.size[0]) return;
      const marks = figure.data.reduce((sum, t) => sum + (t.mode === "markers" ? t.x.length : 0), 0);
      if (!figure.layout.scene && marks > MOST_SVG_MARKS) return;
      await this.catchUp();
      if (this.plotted === this.figure) this.canvas.hidden = true;
    }

    // One Plotly update at a time. Figures that arrive meanwhile are skipped, but for the newest.
    catchUp() {
      const run = async () => {
        const Plotly = await LD.plotly();
        do {
          const { figure } = this;
          const space = figure?.layout.scene;
          if (!figure || figure === this.plotted || (space && !hasWebGL())) return;
          const began = performance.now();
          await Plotly.react(this.plot, this.forPlotly(figure));
          this.plotted = figure;
          this.listen();
          if (space) await painted();
          const pause = LD.stage.moving ? (performance.now() - began) * (1 / SPACE_SHARE - 1) : 0;
          if (space) await new Promise((resolve) => setTimeout(resolve, Math.min(pause, 600)));
        } while (this.figure?.layout.scene);
      };
      // Without plotly.js the live layer simply stays.
      return (this.updating ??= run()
        .catch((error) => console.warn(error.message))
        .finally(() => (this.updating = null)));
    }

    // Plotly writes into what it is given, so it gets copies.
    forPlotly({ data, layout }) {
      const [width, height] = this.size;
      const own = { ...structuredClone(layout), width, height };
      // WebGL text changes size from one redraw to the next; annotations do not.
      const isLabel = ({ type, mode }) => type === "scatter3d" && mode === "text";
      const traces = data.filter((trace) => !isLabel(trace)).map((trace) => ({ ...trace, uid: undefined }));
      if (own.scene) {
        own.scene.annotations = data
          .filter(isLabel)
          .map(({ x: [x], y: [y], z: [z], text: [text], textfont, textposition, opacity }) => {
            const [yanchor, xanchor] = textposition.split(" ").map((side) => OPPOSITE[side] ?? side);
            return {
              x,
              y,
              z,
              text,
              opacity,
              font: { ...textfont, weight: 600 },
              showarrow: false,
              xanchor,
              yanchor,
            };
          });
        own.scene.camera = structuredClone(LD.stage.scene.camera) ?? own.scene.camera;
        const found = this.find(this.hovered);
        const [x, y, z] = [..."xyz"].map((axis) => (found ? [found.trace[axis][found.i]] : []));
        const marker = { symbol: "circle-open", size: 11, color: LD.look.colour(LD.config.style.accent) };
        traces.push({
          type: "scatter3d",
          mode: "markers",
          name: "hovered",
          hoverinfo: "skip",
          x,
          y,
          z,
          marker,
        });
      }
      return { data: traces, layout: own, config: OPTIONS };
    }

    listen() {
      if (this.listening) return;
      this.listening = true;
      this.plot.on("plotly_relayout", ({ "scene.camera": camera }) => {
        if (camera) LD.emit("camera", { eye: camera.eye, up: camera.up, center: camera.center });
      });
      if (this.node.id === "plane") return;
      this.plot.on("plotly_hover", ({ points }) => LD.stage.hover(points[0].customdata ?? null));
      this.plot.on("plotly_unhover", () => this.figure?.layout.scene || LD.stage.hover(null));
      this.node.addEventListener("pointerleave", () => LD.stage.hover(null));
    }

    find(row) {
      for (const trace of row === null ? [] : (this.figure?.data ?? [])) {
        const i = trace.customdata?.indexOf(row) ?? -1;
        if (i >= 0) return { trace, i };
      }
      return null;
    }

    hover(row) {
      if (row === this.hovered) return;
      const was = this.find(this.hovered);
      this.hovered = row;
      this.placeRing();
      if (was || this.find(row)) this.refreshSpace();
    }

    // For what a 3-D view shows beyond its figure: the camera and the hovered point.
    refreshSpace() {
      if (!this.figure?.layout.scene) return;
      this.figure = { ...this.figure };
      this.catchUp();
    }

    placeRing() {
      const found = !this.figure?.layout.scene && this.find(this.hovered);
      if (this.ring.hidden !== !found) this.ring.hidden = !found;
      if (found) this.place(this.ring, found.trace.x[found.i], found.trace.y[found.i]);
    }

    place(node, x, y) {
      node.style.translate = `${this.scales.x(x)}px ${this.scales.y(y)}px`;
    }
  };
}
