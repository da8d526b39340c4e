// The theme and the type size, applied to figures that Python built light and at 14 px.
/** @import { Layout, Style, Trace } from "#wire" */
import { markPressed } from "#show/dom.js";
import { emit } from "#show/events.js";

const SCALED = new Set(["size", "width", "l", "r", "t", "b", "yshift"]);
const DATA = new Set(["x", "y", "z", "i", "j", "k", "customdata", "text", "ticktext", "name", "rows"]);
const root = document.documentElement;

/** @type {Style} */
let style;
/** @type {WeakMap<object, Trace | Layout>} */
let restyledParts = new WeakMap();
let theme = "light";

/**
 * @param {unknown} value
 * @param {string} key
 * @returns {unknown}
 */
function restyled(value, key) {
  if (DATA.has(key) || value === null) return value;
  if (typeof value === "string") return look.colour(value);
  if (typeof value === "number") return SCALED.has(key) ? value * look.scale : value;
  if (Array.isArray(value)) return value.map((item) => restyled(item, key));
  return typeof value === "object" ? restyledFields(value) : value;
}

/** @param {object} part */
function restyledFields(part) {
  return Object.fromEntries(Object.entries(part).map(([key, value]) => [key, restyled(value, key)]));
}

export const look = {
  scale: 1,
  calm: matchMedia("(prefers-reduced-motion: reduce)"),

  get style() {
    return style;
  },
  get theme() {
    return theme;
  },

  /** @param {string} text Any text that holds the light theme's colours. */
  colour(text) {
    if (theme !== "dark") return text;
    return text.replace(/(rgba?\()(\d+,\d+,\d+)/g, (all, start, rgb) => {
      const swapped = style.dark[`rgb(${rgb})`];
      return swapped ? start + swapped.slice(4, -1) : all;
    });
  },

  /**
   * @param {Trace | Layout} part
   * @returns {Trace | Layout}
   */
  apply(part) {
    if (theme !== "dark" && look.scale === 1) return part;
    const result = restyledParts.get(part) ?? restyledFields(part);
    restyledParts.set(part, result);
    return result;
  },

  refresh() {
    const rootStyle = getComputedStyle(root);
    const share = Number(rootStyle.getPropertyValue("--figure-type"));
    look.scale = (share * parseFloat(rootStyle.fontSize)) / 14;
    restyledParts = new WeakMap();
    for (const [name, ink] of Object.entries(style.inks)) {
      root.style.setProperty(`--ink-${name}`, look.colour(ink));
    }
    emit("look");
  },

  /** @param {string} chosen */
  setTheme(chosen) {
    theme = chosen;
    root.dataset.bsTheme = theme;
    markPressed("theme", theme);
    look.refresh();
  },
};

/**
 * @param {Style} given
 * @param {string | null} chosenTheme Without one, the system's.
 */
export function startLook(given, chosenTheme) {
  style = given;
  addEventListener("resize", look.refresh);
  document.fonts.addEventListener("loadingdone", look.refresh);
  const preferred = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  look.setTheme(chosenTheme ?? preferred);
}
