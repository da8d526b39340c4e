// Moving and zooming the view of the plane.
/** @import { Pair } from "#wire" */
/** @import { Gesture } from "#edit/state/store.js" */
import { isFlat } from "#edit/plane/plane.js";
import { currentScene, store } from "#edit/state/model.js";
import { addCommands, addKeys } from "#show/commands.js";
import { button, byId, setText } from "#show/dom.js";
import { on } from "#show/events.js";
import { shown } from "#show/points.js";
import { viewer } from "#show/viewer.js";

/** @type {Record<string, number>} */
const ZOOM = { in: 0.8, out: 1.25 };

/**
 * Takes hold of the place at a pixel. The result puts that place at another, in a view `zoom` times as wide.
 * @param {Pair} pixel
 * @param {Gesture} gesture
 * @returns {(to: Pair, zoom?: number) => void}
 */
export function holdView(pixel, gesture) {
  const [left, right, bottom, top] = currentScene().window;
  const [width, height] = viewer.figures.plane.size;
  return (to, zoom = 1) => {
    /** @type {(low: number, high: number, held: number, wanted: number) => Pair} Shares count from `low`. */
    const moved = (low, high, held, wanted) => {
      const start = low + (held - wanted * zoom) * (high - low);
      return [start, start + zoom * (high - low)];
    };
    const across = moved(left, right, pixel[0] / width, to[0] / width);
    const up = isFlat()
      ? moved(bottom, top, 0.5, 0.5)
      : moved(bottom, top, 1 - pixel[1] / height, 1 - to[1] / height);
    store.edit(() => ({ window: [...across, ...up] }), { gesture });
  };
}

/** @param {string} way */
function zoom(way) {
  if (viewer.view?.projected) return;
  /** @type {(low: number, high: number) => Pair} */
  const zoomed = (low, high) => {
    const middle = (low + high) / 2;
    const half = ((high - low) / 2) * ZOOM[way];
    return [middle - half, middle + half];
  };
  store.edit(({ window: [left, right, bottom, top] }) => ({
    window: [...zoomed(left, right), ...zoomed(bottom, top)],
  }));
}

function pointsOutOfView() {
  const scene = currentScene();
  const [left, right, bottom, top] = scene.window;
  return scene.points.filter((point) => {
    const [x, y] = shown(scene, point, isFlat());
    return x < left || x > right || (!isFlat() && (y < bottom || y > top));
  }).length;
}

/** Fit is folded away, so the way back to points that have left the view is offered beside their count. */
function offerLostPoints() {
  const offer = button({ name: "show-all", class: "btn btn-link", hidden: "" });
  byId("key").append(offer);
  on("rested", () => {
    const lost = viewer.view?.staged || viewer.view?.projected ? 0 : pointsOutOfView();
    offer.hidden = !lost;
    setText(offer, `Show ${lost.toLocaleString("en")} out of view`);
  });
}

export function startViewport() {
  const fit = () => store.act(() => ({ do: "fit" }));
  offerLostPoints();
  addCommands({ fit, zoom, "show-all": fit });
  addKeys({ "+": () => zoom("in"), "=": () => zoom("in"), "-": () => zoom("out"), 0: fit });
}
