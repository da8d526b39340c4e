// The line below the plane: the classes' names, and how many points there are.
/** @import { Trace } from "#wire" */
import { byId, element, fill, setText } from "#show/dom.js";
import { on } from "#show/events.js";
import { look } from "#show/look.js";
import { classSymbol } from "#show/symbols.js";

export function startLegend() {
  const legend = element("div", { id: "legend" });
  const count = element("span", { id: "count" });
  const line = element("div", { id: "key" }, legend, count);
  byId("plot").append(line);
  on("drawn", ({ scene: { classes, points }, view, frame }) => {
    const marks = frame.figures.plane?.data.map((i) => /** @type {Trace} */ (view.pool[i])) ?? [];
    const hasPoints = marks.some(({ meta }) => meta && ("points" in meta || "rows" in meta));
    const isHidden = !hasPoints && view.staged !== null;
    if (line.hidden !== isHidden) line.hidden = isHidden;
    setText(count, `${points.length.toLocaleString("en")} ${points.length === 1 ? "point" : "points"}`);
    fill(legend, JSON.stringify([classes, look.theme]), () => {
      const lettered = classes.every((name) => /^[A-Z]$/.test(name));
      legend.classList.toggle("lettered", lettered);
      return classes.map((name, k) => element("div", {}, classSymbol(k), element("span", {}, name)));
    });
  });
}
