// Pointing at a mark that stands for a table's row shows that row.
/** @import { Trace } from "#wire" */
import { byId, element, fill } from "#show/dom.js";
import { on } from "#show/events.js";
import { imageOf } from "#show/images.js";
import { look } from "#show/look.js";
import { viewer } from "#show/viewer.js";

/** @typedef {{ trace: Trace, index: number }} Found */

const REACH_PIXELS = 18;
const card = element("div", { id: "row-card", hidden: "" });

/**
 * @param {number} x
 * @param {number} y
 * @returns {Found | null}
 */
function rowNear(x, y) {
  const { figure, scales } = viewer.figures.plane;
  if (!figure || !scales) return null;
  let nearest = null;
  let least = REACH_PIXELS * look.scale;
  for (const trace of figure.data) {
    if (!trace.meta?.rows || !trace.customdata) continue;
    for (let index = 0; index < trace.x.length; index++) {
      const distance = Math.hypot(scales.x(trace.x[index]) - x, scales.y(trace.y[index]) - y);
      if (distance > least) continue;
      least = distance;
      nearest = { trace, index };
    }
  }
  return nearest;
}

/** @param {Found} found */
function contentsOf({ trace, index }) {
  const { about, inks, columns, values, more } = trace.meta.rows;
  const title = element("strong", {}, `Row ${(trace.customdata[index] + 1).toLocaleString("en")}`);
  const heading = element("p", {}, title, `: ${about}`);
  if (inks) return [heading, imageOf(inks[index], getComputedStyle(card).color)];
  const list = element("div", { class: "values" });
  for (const [j, name] of columns.entries()) {
    const value = String(Number(values[index][j].toPrecision(6))).replace("-", "−");
    list.append(element("div", {}, element("span", {}, name), element("span", {}, value)));
  }
  if (more) list.append(element("div", {}, `and ${more.toLocaleString("en")} more`));
  return [heading, list];
}

function hide() {
  if (card.hidden) return;
  card.hidden = true;
  viewer.hover(null);
}

/** @param {PointerEvent} event */
function point({ clientX, clientY }) {
  if (!viewer.view?.projected) return;
  const { left, top, width, height } = byId("plane").getBoundingClientRect();
  const found = rowNear(clientX - left, clientY - top);
  if (!found) return hide();
  const row = found.trace.customdata[found.index];
  card.hidden = false;
  fill(card, JSON.stringify([row, byId("plane").dataset.drawn, look.theme]), () => contentsOf(found));
  // In the corner that is furthest from the pointer.
  card.classList.toggle("left", clientX - left > width / 2);
  card.classList.toggle("top", clientY - top > height / 2);
  viewer.hover(row);
}

export function startRowCard() {
  const plane = byId("plane");
  plane.append(card);
  plane.addEventListener("pointermove", point);
  plane.addEventListener("pointerdown", point);
  // A finger leaves as soon as it lifts, and the row should stay.
  plane.addEventListener("pointerleave", ({ pointerType }) => pointerType !== "touch" && hide());
  on("view", hide);
}
