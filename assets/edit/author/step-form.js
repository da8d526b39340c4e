// The form for one step of the draft: its words, its screens, and its question or task.
/** @import { Click, Scene, Step, Task } from "#wire" */
import { closeDialogs, openDialog } from "#edit/base/dialogs.js";
import { blankClick, draft } from "#edit/author/draft.js";
import { readNumber } from "#edit/base/numbers.js";
import { currentScene, store } from "#edit/state/model.js";
import { pickParts } from "#edit/author/parts-picker.js";
import { thumbnail } from "#edit/author/thumbnails.js";
import { toggleWidget } from "#edit/controls/widgets.js";
import { button, buttonsFor, element } from "#show/dom.js";

/**
 * What the form needs of the editor.
 * @typedef {object} Editor
 * @property {() => void} keep After a change that leaves the form as it is.
 * @property {(edit: () => void) => void} change One that Undo takes back, and that redraws the form.
 */

const FIRST_PARTS = ["points"];
const MOST_VARIED_POINTS = 30;
const VARIED = { points: 1, classes: 0, knobs: {}, needs: [] };

/** @param {Editor} editor */
export function createForm({ keep, change }) {
  /** @type {(label: string, edit: () => void) => HTMLElement} */
  const editButton = (label, edit) => button({ click: () => change(edit) }, label);

  /**
   * @param {string} label
   * @param {string} value
   * @param {(text: string) => void} set
   * @param {"input" | "textarea"} tag
   */
  function field(label, value, set, tag = "input") {
    const box = element(tag, { class: "form-control", maxlength: 1000 });
    box.value = value;
    // What is typed in one box is one undo step.
    box.addEventListener("input", draft.mark, { once: true });
    box.addEventListener("input", () => {
      set(box.value);
      keep();
    });
    return element("label", {}, label, box);
  }

  /** @type {(label: string, on: boolean, set: (on: boolean) => void) => Node} */
  function toggle(label, on, set) {
    const widget = toggleWidget(label, (given) => {
      draft.mark();
      set(given);
      keep();
    });
    widget.show(on);
    return widget.nodes[0];
  }

  /**
   * A screen with no scene or parts of its own has those of the one before.
   * @param {Step} step
   * @param {Click} part
   */
  function inherited(step, part) {
    const parts = partsOf(step);
    const sofar = parts.slice(0, parts.indexOf(part) + 1);
    const scene = sofar.findLast((each) => each.scene)?.scene ?? step.scene;
    return { scene, show: sofar.findLast((each) => each.show)?.show ?? null };
  }

  /** @param {Step} step */
  function partsOf(step) {
    return [step, ...step.then, ...(step.question ? [step.question] : [])];
  }

  /**
   * @param {Step} step
   * @param {Click} part
   */
  async function chooseParts(step, part, asksFirst = false) {
    const { scene, show } = inherited(step, part);
    const { task } = step;
    const mayAsk =
      partsOf(step).length === 1 && (!task || task.ask?.every((name) => typeof name === "string"));
    const ask = mayAsk ? [...(task?.ask ?? [])] : null;
    const words = { title: step.title, text: part.text };
    const picked = await pickParts(
      { scene, show: [...(show ?? FIRST_PARTS)], ask, asksFirst },
      { words, markup: step.markup },
    );
    const index = draft.lesson.steps.indexOf(step);
    if (picked && index >= 0) {
      change(() => {
        part.show = picked.show;
        if (picked.scene !== scene) part.scene = picked.scene;
        // The lab's own sentence, which a new step starts with, would give the answer away.
        if (picked.ask?.length && step.text.replaceAll("\\", "") === picked.view?.sentence) {
          step.text = picked.ask
            .map((name) => `Find this: ${picked.view?.quantities?.[name]?.[1]}`)
            .join("\n");
        }
        if (picked.ask) step.task = picked.ask.length ? numberTask(task, picked.ask) : null;
      });
    }
    openDialog("lessons");
  }

  /**
   * @param {Task | null} before
   * @param {string[]} ask
   * @returns {Task}
   */
  function numberTask(before, ask) {
    return { kind: "number", ask, within: before?.within ?? 0.01, vary: before?.vary ?? null, reveal: null };
  }

  /**
   * Parts and quantities belong to a lab, so a scene from another starts afresh.
   * @param {Step} step
   * @param {Click} part
   * @param {Scene} scene
   */
  function setScene(step, part, scene) {
    const isSameLab = scene.lab === inherited(step, part).scene.lab;
    part.scene = scene;
    if (isSameLab) return;
    step.task = null;
    for (const later of partsOf(step).slice(partsOf(step).indexOf(part))) {
      if (later !== part && later.scene) break;
      later.show &&= FIRST_PARTS;
    }
  }

  /**
   * @param {Step} step
   * @param {Click} part
   */
  function screen(step, part) {
    const { scene, show } = inherited(step, part);
    const lab = buttonsFor("lab").find(({ value }) => value === scene.lab)?.textContent ?? scene.lab;
    const about = `${lab}, ${scene.points.length.toLocaleString("en")} points, ${show ? "on the stage" : "whole lab"}`;
    const open = () => {
      closeDialogs();
      store.open(scene);
    };
    const controls = [
      element("span", {}, about),
      button({ class: "btn btn-plain choose-parts", click: () => chooseParts(step, part) }, "Choose parts…"),
      ...(part.show
        ? [editButton(part === step ? "Whole lab" : "Parts as before", () => (part.show = null))]
        : []),
      button({ click: open }, "Show it"),
      editButton("Use the current scene", () => setScene(step, part, currentScene())),
      toggle("Play on opening", part.play, (on) => (part.play = on)),
      ...(part.scene
        ? [toggle("Keep the room’s points", part.keep_points, (on) => (part.keep_points = on))]
        : []),
    ];
    return element(
      "div",
      { class: "scene" },
      thumbnail(scene, show),
      element("div", { class: "buttons" }, ...controls),
    );
  }

  /**
   * @param {Step} step
   * @param {Click} click
   * @param {number} index
   */
  function clickFields(step, click, index) {
    return [
      field(`Click ${index + 1}: new words, if any`, click.text, (text) => (click.text = text), "textarea"),
      screen(step, click),
      editButton("Remove the click", () => (step.then = step.then.toSpliced(index, 1))),
    ];
  }

  /** @param {Step} step */
  function questionFields(step) {
    const { question } = step;
    if (!question) return [];
    return [
      field("Question", question.text, (text) => (question.text = text)),
      field("Answer", question.answer, (text) => (question.answer = text), "textarea"),
      screen(step, question),
      editButton("Remove the question", () => (step.question = null)),
    ];
  }

  /**
   * @param {Step} step
   * @param {Task} task
   */
  function taskFields(step, task) {
    const fields = [];
    if (task.ask) {
      const names = task.labels ?? task.ask;
      /** @param {string} text */
      const setTolerance = (text) => {
        const reading = readNumber(text, Infinity);
        if ("value" in reading) task.within = Math.abs(reading.value);
      };
      fields.push(field(`It asks for ${names.join(", ")}, to within`, String(task.within), setTolerance));
    }
    const vary = task.vary ?? VARIED;
    if (step.scene.points.length <= MOST_VARIED_POINTS && (task.vary || task.kind === "number")) {
      fields.push(
        toggle("Each id gets its own numbers", Boolean(task.vary), (on) => (task.vary = on ? vary : null)),
      );
    }
    return [...fields, editButton("Remove the task", () => (step.task = null))];
  }

  /** @param {Step} step */
  function additions(step) {
    if (step.task) return [];
    const ask = () => (step.question = { ...blankClick(), answer: "" });
    return [
      editButton("Add a click", () => (step.then = [...step.then, blankClick()])),
      ...(step.question ? [] : [editButton("Add a question", ask)]),
      ...(partsOf(step).length > 1
        ? []
        : [button({ click: () => chooseParts(step, step, true) }, "Ask for a quantity…")]),
    ];
  }

  /**
   * @param {Step} step
   * @param {(title: string) => void} retitle
   */
  function stepFields(step, retitle) {
    const words = step.markup ? "Words, with $maths$, *emphasis* and {=quantities}" : "Words, as plain text";
    return [
      field("Title", step.title, retitle),
      field(words, step.text, (text) => (step.text = text), "textarea"),
      ...(step.markup ? [] : [editButton("Allow maths and emphasis", () => (step.markup = true))]),
      screen(step, step),
      ...step.then.flatMap((click, index) => clickFields(step, click, index)),
      ...questionFields(step),
      ...(step.task ? taskFields(step, step.task) : []),
      element("div", { class: "buttons" }, ...additions(step)),
      field("Speaker’s notes", step.notes, (text) => (step.notes = text), "textarea"),
      field("Book reference", step.reference, (text) => (step.reference = text)),
      field("Id, for its address", step.id, (text) => (step.id = text.trim().replace(/[^\w-]+/g, "-"))),
    ];
  }

  return { field, stepFields };
}
