// The fields of a step's task: its tolerance, and each id's own numbers, with a few keys to see.
/** @import { NumberTask, Sample, Samples, Staging, Step, Task, Tolerance, Vary } from "#wire" */
/** @import { Editor } from "#edit/author/step-form.js" */
import { draft } from "#edit/author/draft.js";
import { pictureOf } from "#edit/author/thumbnails.js";
import { readNumber } from "#edit/base/numbers.js";
import { toggleWidget } from "#edit/controls/widgets.js";
import { explain, python } from "#edit/state/python.js";
import { button, element, setText } from "#show/dom.js";
import { showProse } from "#show/prose.js";

const PICTURE_PIXELS = 200;
const PAUSE_MS = 600;
const UNSTATED = "The words do not state the scene’s numbers.";

/**
 * What each step varied before its switch was turned off, so that turning it on changes nobody's numbers.
 * @type {WeakMap<Step, Vary>}
 */
const switchedOff = new WeakMap();

/**
 * @param {string} typed
 * @param {boolean} takesShare
 * @returns {{ value: Tolerance } | { fault: string }}
 */
function readTolerance(typed, takesShare) {
  const text = typed.trim();
  if (!text) return { value: null };
  const isShare = takesShare && text.endsWith("%");
  const reading = isShare ? readNumber(text.slice(0, -1), 99) : readNumber(text, 1e50);
  if ("fault" in reading) return reading;
  const size = Math.abs(reading.value);
  return { value: isShare ? `${size}%` : size };
}

/**
 * @param {Sample} sample
 * @param {Staging} staging
 */
async function sampleRow({ scene, key }, staging) {
  const shown = await pictureOf(scene, staging, PICTURE_PIXELS);
  const text = element("p");
  showProse(text, shown, "text");
  return element(
    "div",
    { class: "sample" },
    shown.canvas,
    element("div", {}, text, element("strong", {}, key)),
  );
}

/**
 * @param {Step} step
 * @param {Task} task
 * @param {Editor} editor
 */
export function taskFields(step, task, { keep, change }) {
  const note = element("p", { class: "note", role: "status" });
  const rows = element("div", { class: "samples" });
  const variation = toggleWidget("Each id gets its own numbers", setVaried);
  let asked = 0;
  let timer = 0;

  /** @param {boolean} proposes */
  async function showSamples(proposes) {
    const turn = ++asked;
    try {
      const made = await python.variants({ step, proposes });
      if (turn !== asked) return;
      if (proposes) adopt(made);
      const shown = await Promise.all(made.samples.map((sample) => sampleRow(sample, made.staging)));
      if (turn !== asked) return;
      setText(note, made.notes.join(" "));
      if (made.givens && step.markup) {
        const state = () => change(() => (step.text = `${step.text} ${made.givens}`.trim()));
        note.append(` ${UNSTATED} `, button({ click: state }, "Add them"));
      }
      rows.replaceChildren(...shown);
    } catch (error) {
      if (turn === asked) setText(note, explain(error));
    }
    if (turn === asked) variation.show(Boolean(task.vary));
  }

  function showSamplesSoon() {
    clearTimeout(timer);
    timer = setTimeout(showSamples, PAUSE_MS, false);
  }

  /** @param {Samples} made */
  function adopt({ scene, vary }) {
    draft.mark();
    step.scene = scene;
    task.vary = vary;
    keep();
  }

  /** @param {boolean} isOn */
  function setVaried(isOn) {
    clearTimeout(timer);
    const before = switchedOff.get(step);
    if (isOn && !before) {
      setText(note, "Finding what the answer depends on…");
      return showSamples(true);
    }
    draft.mark();
    // One that gives every id the same answer is chosen afresh.
    if (task.vary && rows.children.length !== 1) switchedOff.set(step, task.vary);
    else switchedOff.delete(step);
    task.vary = isOn ? (before ?? null) : null;
    keep();
    showSamples(false);
  }

  /** @param {NumberTask} numbers */
  function toleranceField(numbers) {
    const names = numbers.ask.map(({ name }, i) => numbers.labels[i] ?? name).join(", ");
    const box = element("input", { class: "form-control", maxlength: 30, placeholder: "1% of the answer" });
    const before = numbers.within;
    box.value = String(before ?? "");
    box.addEventListener("input", draft.mark, { once: true });
    box.addEventListener("input", () => {
      const reading = readTolerance(box.value, !numbers.direction);
      box.ariaInvalid = String("fault" in reading);
      // Half of what was typed must not stand in for the whole.
      numbers.within = "value" in reading ? reading.value : before;
      keep();
      clearTimeout(timer);
      if ("fault" in reading) setText(note, reading.fault);
      else showSamplesSoon();
    });
    return element(
      "label",
      {},
      `It asks for ${names}, to within${numbers.direction ? " (degrees)" : ""}`,
      box,
    );
  }

  const fields = [];
  if (task.kind === "number") fields.push(toleranceField(task));
  if (task.vary || !("goal" in task)) {
    variation.show(Boolean(task.vary));
    fields.push(variation.nodes[0], note, rows);
    showSamples(false);
  }
  return { fields, showSamplesSoon };
}
