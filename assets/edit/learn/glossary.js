// Terms and symbols that explain themselves on hover, tap or focus, and light their marks.
/** @import { Entry } from "#wire" */
import { config } from "#edit/base/config.js";
import { element, findAll, pageRoot, setText } from "#show/dom.js";
import { on } from "#show/events.js";
import { clamp, known } from "#show/values.js";
import { viewer } from "#show/viewer.js";

const SENTENCES = "#lesson .telling p, #status strong, #status > span, #hint, #working .words > span";
const FORMULAS = ":is(#lesson .telling p, .blocks) :is(mi, mo)";
const EDGE_PIXELS = 8;

const tip = element("div", { id: "tip", role: "tooltip", hidden: "" });
/** @type {WeakMap<Element, Entry>} */
const entryOf = new WeakMap();
/** @type {Element | null} */
let explained = null;

/** The entries of the lab on show, by how each is written. */
function spellings() {
  const { lab, notation } = known(viewer.scene);
  /** @type {Map<string, Entry>} */
  const found = new Map();
  for (const entry of config.glossary.toReversed()) {
    if (entry.labs.length && !entry.labs.includes(lab)) continue;
    for (const word of entry.words) found.set(word.toLowerCase(), entry).set(`${word.toLowerCase()}s`, entry);
    for (const symbol of entry.symbols) {
      found.set(
        symbol.replace(/\{(\w+)\}/, (_, name) => config.notations[notation][name]),
        entry,
      );
    }
  }
  return found;
}

/**
 * Only an entry's first mention is a stop for the keyboard.
 * @param {Element} node
 * @param {Entry} entry
 * @param {Set<Entry>} met
 */
function makeTerm(node, entry, met) {
  entryOf.set(node, entry);
  node.classList.add("term");
  if (met.has(entry) && !node.hasAttribute("data-layer")) node.removeAttribute("tabindex");
  else node.setAttribute("tabindex", "0");
  met.add(entry);
}

/**
 * @param {HTMLElement} sentence
 * @param {Map<string, Entry>} entries
 * @param {RegExp} pattern It captures, so that splitting keeps the terms.
 */
function wrapTerms(sentence, entries, pattern) {
  const holders = [sentence, ...sentence.querySelectorAll("em, strong")];
  for (const text of holders.flatMap((holder) => [...holder.childNodes])) {
    if (!(text instanceof Text) || text.parentElement?.closest("[data-layer]")) continue;
    const pieces = text.data.split(pattern);
    if (pieces.length === 1) continue;
    const nodes = pieces.map((piece, i) =>
      i % 2 && lookUp(entries, piece) ? element("span", { class: "term" }, piece) : piece,
    );
    text.replaceWith(...nodes);
  }
  sentence.normalize();
}

/**
 * A symbol's case matters, and a word's does not.
 * @param {Map<string, Entry>} entries
 * @param {string} text
 */
function lookUp(entries, text) {
  return entries.get(text.length > 2 ? text.toLowerCase() : text);
}

/** @param {Element} symbol */
function spellingOf(symbol) {
  const isBias = symbol.parentElement?.localName === "msub" && symbol.parentElement.textContent === "w0";
  return isBias ? "w₀" : symbol.textContent;
}

function markTerms() {
  if (explained && !explained.isConnected) explain(null);
  const entries = spellings();
  const longestFirst = [...entries.keys()].sort((a, b) => b.length - a.length).join("|");
  const start = "(?<![\\p{L}\\p{N}\\p{M}’'-])";
  const end = "(?:(?<=∇)|(?![\\p{L}\\p{N}\\p{M}-]))"; // ∇ is written against what it acts on
  const pattern = new RegExp(`${start}(${longestFirst})${end}`, "giu");
  for (const sentence of findAll(SENTENCES, HTMLElement)) wrapTerms(sentence, entries, pattern);
  const met = new Set();
  for (const node of findAll(`span.term, ${FORMULAS}`, Element)) {
    const entry = lookUp(entries, spellingOf(node));
    if (entry && !node.parentElement?.closest("[data-layer]")) makeTerm(node, entry, met);
  }
}

/** @param {Element | null} node */
function explain(node) {
  const entry = node && entryOf.get(node);
  // A lesson's own term names the layer that it lights, and need not be in the glossary.
  const layer = node?.getAttribute("data-layer");
  const term = entry || layer ? node : null;
  if (term === explained) return;
  explained?.removeAttribute("aria-describedby");
  explained = term;
  tip.hidden = !entry;
  viewer.lit = layer ? [layer] : (entry?.layers ?? []);
  viewer.redraw();
  if (!node || !entry) return;
  node.setAttribute("aria-describedby", "tip");
  setText(tip, entry.meaning);
  const { left, top, bottom } = node.getBoundingClientRect();
  const fitsBelow = bottom + tip.offsetHeight + 2 * EDGE_PIXELS < innerHeight;
  const x = clamp(left, EDGE_PIXELS, innerWidth - tip.offsetWidth - EDGE_PIXELS);
  tip.style.translate = `${x}px ${fitsBelow ? bottom + EDGE_PIXELS : top - tip.offsetHeight - EDGE_PIXELS}px`;
}

/** @param {Event} event */
function explainTarget({ target }) {
  explain(target instanceof Element ? target.closest(".term") : null);
}

export function startGlossary() {
  pageRoot().append(tip);
  for (const type of ["pointerover", "pointerdown", "focusin"])
    document.addEventListener(type, explainTarget, true);
  document.addEventListener("scroll", () => explained === document.activeElement || explain(null), true);
  document.addEventListener("keydown", ({ key }) => key === "Escape" && explain(null));
  on("view", () => explain(null));
  on("rested", markTerms);
}
