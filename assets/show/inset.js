// The small figure between a step's paragraphs. It is the page's own, moved there for a while.
/** @import { Shown } from "#show/prose.js" */
import { byId, element } from "#show/dom.js";

/**
 * @param {HTMLElement} words
 * @returns {{ spare: HTMLElement, show: (shown: Shown) => void }} `spare` is for a second picture
 * that a screen for reading has given no place.
 */
export function createInset(words) {
  const spare = element("div", { class: "inset" });
  const side = document.getElementById("beside") ?? byId("side");
  const companion = byId("companion-card");
  const homes = new Map([side, companion].map((node) => [node, document.createComment("")]));
  for (const [node, home] of homes) node.before(home);

  /**
   * @param {HTMLElement} node
   * @param {Element | null} place
   */
  function put(node, place) {
    const home = /** @type {Comment} */ (homes.get(node));
    if (place && node.parentNode !== place) place.append(node);
    if (!place && node.parentNode !== home.parentNode) home.after(node);
  }

  /** @param {Shown} shown */
  function show({ view, frame }) {
    const place = view.staged ? words.querySelector(".paragraphs > .inset") : null;
    const hasTwo = view.staged?.includes("reading") && frame.figures.plane && frame.figures.side;
    put(side, hasTwo ? (place ?? spare) : null);
    put(companion, hasTwo ? null : place);
  }
  return { spare, show };
}
