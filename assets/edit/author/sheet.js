// A set of exercises on paper, as a handout or with its key on a page of its own.
/** @import { OpenLesson, Staging, Step } from "#wire" */
import { pictureOf } from "#edit/author/thumbnails.js";
import { python } from "#edit/state/python.js";
import { byId, element } from "#show/dom.js";
import { look } from "#show/look.js";
import { paint } from "#show/painter.js";
import { createTelling, showProse } from "#show/prose.js";
import { classSymbol } from "#show/symbols.js";
import { drawingOf } from "#show/viewer.js";
import { blockOf } from "#show/words.js";

const PICTURE_PIXELS = 700;
/** @type {[number, number]} */
const CHART_PIXELS = [440, 200];
const ON_PAPER = "These answers are for this sheet. On screen, a student with an id may get other numbers.";

/**
 * @param {Step} step
 * @param {Staging} staging
 * @param {string} notation
 */
async function entry({ task, scene: written }, staging, notation) {
  const scene = { ...written, notation };
  const shown = await pictureOf(scene, staging, PICTURE_PIXELS);
  const { title, text, question, votes, show } = createTelling();
  show(shown);
  const chart = drawingOf(shown.view, scene, shown.frame, "companion");
  if (chart && !("scene" in chart.layout)) {
    const canvas = element("canvas");
    paint(canvas, chart, ...CHART_PIXELS);
    text.querySelector(".inset")?.append(canvas);
  }
  /** @type {(tag: "li" | "p", name: string) => HTMLElement} */
  const told = (tag, name) => {
    const node = element(tag);
    showProse(node, shown, name);
    return node;
  };
  const formulas = shown.frame.formula.map((i) => blockOf(/** @type {any} */ (shown.view.pool[i])).node);
  const choices = task?.kind === "choice" ? task.options : [];
  const options = element("ol", {}, ...choices.map((_, i) => told("li", `option${i}`)));
  const labels = task?.kind === "number" ? task.labels : [];
  const blanks = labels.map((label) => element("p", { class: "blank" }, label));
  const legend = element(
    "p",
    { class: "legend" },
    ...scene.classes.flatMap((name, k) => [classSymbol(k), name]),
  );
  const words = [
    title,
    text,
    question,
    votes,
    ...formulas,
    options,
    ...blanks,
    told("p", "tolerance"),
    legend,
  ];
  const key = task && (await python.mark({ scene, task, answer: null })).text;
  return { node: element("li", {}, element("div", { class: "telling" }, ...words), shown.canvas), key };
}

/**
 * @param {OpenLesson} lesson
 * @param {boolean} hasKey
 */
export async function printSheet({ title, steps, screens, notation }, hasKey) {
  const { theme } = look;
  const entries = [];
  look.setTheme("light");
  try {
    for (const [index, step] of steps.entries())
      entries.push(await entry(step, screens[index][0].staging, notation));
    const keys = entries.flatMap(({ key }, i) => (key ? [element("li", { value: i + 1 }, key)] : []));
    byId("sheet").replaceChildren(
      element("h1", {}, title),
      element("p", { class: "blank" }, "Name"),
      element("ol", { class: "tasks" }, ...entries.map(({ node }) => node)),
      ...(hasKey && keys.length
        ? [
            element("h1", { class: "key" }, `Key: ${title}`),
            element("p", {}, ON_PAPER),
            element("ol", {}, ...keys),
          ]
        : []),
    );
    await document.fonts.load('1em "Playground Maths"');
    addEventListener("afterprint", () => byId("sheet").replaceChildren(), { once: true });
    print();
  } finally {
    look.setTheme(theme);
  }
}
