// A lesson's words, which Python has set in the frame's numbers.
/** @import { Frame, Prose, View } from "#wire" */
import { element, fill } from "#show/dom.js";

/**
 * @typedef {Prose["runs"]} Runs
 * @typedef {{ view: View, frame: Frame }} Shown
 */

/** @param {Runs[number]} run */
function nodeOf([text, style]) {
  if (style === "em" || style === "strong") return element(style, {}, text);
  if (style === "value") return element("span", { class: "value" }, text);
  if (style === "break") return document.createTextNode("\n");
  if (style !== "math" && style !== "display") return document.createTextNode(text);
  const node = element("span", { class: "maths" });
  // Python writes this markup afresh, from a short list of MathML's tags.
  node.innerHTML = text;
  return node;
}

/**
 * A stop or a comma stays on the line of the formula before it. A term's runs share one element.
 * @param {Runs} runs
 */
export function nodesOf(runs) {
  /** @type {Node[]} */
  const nodes = [];
  let term = element("span");
  const made = runs.map(nodeOf);
  for (const [i, node] of made.entries()) {
    const marks = node instanceof Text && runs[i - 1]?.[1] === "math" && /^[.,:;?!]+/.exec(node.data);
    if (marks) {
      node.deleteData(0, marks[0].length);
      made[i - 1].appendChild(document.createTextNode(marks[0]));
    }
    const layer = runs[i][2];
    if (layer && layer !== runs[i - 1]?.[2]) {
      term = element("span", { class: "term", "data-layer": layer, tabindex: 0 });
      nodes.push(term);
    }
    if (layer) term.append(node);
    else nodes.push(node);
  }
  return nodes;
}

/**
 * @param {Shown} shown
 * @param {string} name
 * @returns {Runs}
 */
function runsOf({ view, frame }, name) {
  if (!(name in frame.told)) return [];
  return /** @type {Prose} */ (view.pool[frame.told[name]]).runs;
}

/**
 * @param {HTMLElement} node It is hidden if the frame has no words of this name.
 * @param {Shown} shown
 * @param {string} name
 */
export function showProse(node, shown, name) {
  const runs = runsOf(shown, name);
  if (node.hidden !== !runs.length) node.hidden = !runs.length;
  fill(node, JSON.stringify(runs), () => nodesOf(runs));
}

/** @param {Runs} runs */
function paragraphsOf(runs) {
  /** @type {Runs[number][][]} */
  const paragraphs = [[]];
  for (const run of runs) {
    if (run[1] === "break") paragraphs.push([]);
    else paragraphs[paragraphs.length - 1].push(run);
  }
  return paragraphs.filter((paragraph) => paragraph.length);
}

/** @param {Runs} paragraph */
function blockFor([[, style]]) {
  if (style === "figure") return element("div", { class: "inset" });
  if (style === "display") return element("p", { class: "displayed" });
  return element("p");
}

/**
 * Only a paragraph that has changed is made anew, so a figure between two stays under the pointer.
 * @param {HTMLElement} node
 * @param {Shown} shown
 * @param {string} name
 */
export function showParagraphs(node, shown, name) {
  const paragraphs = paragraphsOf(runsOf(shown, name));
  if (node.hidden !== !paragraphs.length) node.hidden = !paragraphs.length;
  const kinds = paragraphs.map(([[, style]]) => ["figure", "display"].indexOf(style));
  fill(node, kinds.join(), () => paragraphs.map(blockFor));
  for (const [i, runs] of paragraphs.entries()) {
    if (runs[0][1] !== "figure") fill(node.children[i], JSON.stringify(runs), () => nodesOf(runs));
  }
}

/**
 * The words whose names are `prefix` and a place, as the items of a list.
 * @param {HTMLElement} list
 * @param {Shown} shown
 * @param {string} prefix
 */
export function showList(list, shown, prefix) {
  const names = Object.keys(shown.frame.told).filter((name) => name.startsWith(prefix));
  if (list.hidden !== !names.length) list.hidden = !names.length;
  fill(list, names.join(), () => names.map((name) => element("li", { "data-name": name }, element("span"))));
  list.querySelectorAll("li > span").forEach((node, i) => {
    showProse(/** @type {HTMLElement} */ (node), shown, names[i]);
  });
}

/** A step's title and sentences, and how to keep them up with the frame. */
export function createTelling() {
  const title = element("h2");
  const text = element("div", { class: "paragraphs" });
  const question = element("div", { class: "paragraphs question" });
  const votes = element("ol", { class: "votes", hidden: "" });
  const answer = element("div", { class: "paragraphs answer" });
  /** @param {Shown} shown */
  function show(shown) {
    showProse(title, shown, "title");
    for (const [name, node] of Object.entries({ text, question, answer })) showParagraphs(node, shown, name);
    showList(votes, shown, "vote");
  }
  return { title, text, question, votes, answer, show };
}
