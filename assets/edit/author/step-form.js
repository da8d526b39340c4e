// The form for one step of the draft: its words, its screens, and its question or task.
/** @import { Click, Question, Scene, Step, Task } from "#wire" */
import { blankClick, draft, faultOfScene, isPlain, taskAskingFor } from "#edit/author/draft.js";
import { pickParts } from "#edit/author/parts-picker.js";
import { taskFields } from "#edit/author/task-form.js";
import { thumbnail } from "#edit/author/thumbnails.js";
import { closeDialogs, openDialog, tellIn } from "#edit/base/dialogs.js";
import { readNumber } from "#edit/base/numbers.js";
import { toggleWidget } from "#edit/controls/widgets.js";
import { currentScene, store } from "#edit/state/model.js";
import { button, buttonsFor, element } from "#show/dom.js";

/**
 * What the form needs of the editor.
 * @typedef {object} Editor
 * @property {() => void} keep After a change that leaves the form as it is.
 * @property {(edit: () => void) => void} change One that Undo takes back, and that redraws the form.
 */

const MOST_MINUTES = 600;
const FIRST_PARTS = ["points"];
const PARTS_TO_ASK_WITH = ["points", "coordinates"];

/**
 * Null if the task is more than a list of names, and so cannot be ticked off.
 * @param {Task | null} task
 */
function namesAsked(task) {
  if (!task) return [];
  if (task.kind !== "number" || task.slips.length || !task.ask.every(isPlain)) return null;
  return task.ask.map(({ name }) => name);
}

/**
 * @param {string[]} names
 * @param {Task | null} before
 * @returns {Task | null}
 */
function taskFor(names, before) {
  if (!names.length) return null;
  if (before?.kind !== "number") return taskAskingFor(names);
  if (String(names) === String(namesAsked(before))) return before;
  return { ...taskAskingFor(names), hints: before.hints ?? [], within: before.within, vary: before.vary };
}

/** @param {Question} question */
function optionsText({ options = [], right }) {
  return options.map((option, i) => (i === right ? `* ${option}` : option)).join("\n");
}

/** @param {string} text A star with no space after it begins emphasis. */
function readOptions(text) {
  const lines = text.split("\n").flatMap((line) => line.trim() || []);
  const right = lines.findIndex((line) => /^\*(\s|[^*]*$)/.test(line));
  const options = lines.map((line, i) => (i === right ? line.slice(1).trim() : line));
  return { options, right: right < 0 ? null : right };
}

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
    const box = element(tag, { class: "form-control", maxlength: 2000 });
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
   * A part that is newly ticked stays on for the later screens of its lab. One that is unticked
   * stays there too, since that is how a click comes to bring it in.
   * @param {Step} step
   * @param {Click} part
   * @param {string[]} ticked
   */
  function carryOn(step, part, ticked) {
    const { scene, show } = inherited(step, part);
    const added = ticked.filter((name) => !(show ?? FIRST_PARTS).includes(name));
    for (const later of partsOf(step).slice(partsOf(step).indexOf(part) + 1)) {
      if (later.scene && later.scene.lab !== scene.lab) break;
      later.show &&= [...new Set([...later.show, ...added])];
    }
  }

  /**
   * @param {Step} step
   * @param {Click} part
   */
  async function chooseParts(step, part, asksFirst = false) {
    const { scene, show } = inherited(step, part);
    const { task } = step;
    const ask = partsOf(step).length === 1 ? namesAsked(task) : null;
    const words = { title: step.title, text: part.text };
    const picked = await pickParts(
      { scene, show: [...(show ?? (asksFirst ? PARTS_TO_ASK_WITH : FIRST_PARTS))], ask, asksFirst },
      { words, markup: step.markup },
    );
    const index = draft.lesson.steps.indexOf(step);
    if (picked && index >= 0) {
      change(() => {
        carryOn(step, part, picked.show);
        part.show = picked.show;
        if (picked.scene !== scene) part.scene = picked.scene;
        // The lab's own sentence, which a new step starts with, would give the answer away.
        if (picked.ask?.length && step.text.replaceAll("\\", "") === picked.view?.sentence) {
          step.text = picked.ask
            .map((name) => `Find this: ${picked.view?.quantities?.[name]?.[1]}`)
            .join("\n");
        }
        if (picked.ask) step.task = taskFor(picked.ask, task);
      });
    }
    openDialog("lessons");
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
    const useCurrent = () => {
      const fault = faultOfScene(currentScene());
      if (fault) tellIn("lessons", fault);
      else change(() => setScene(step, part, currentScene()));
    };
    const controls = [
      element("span", {}, about),
      button({ class: "btn btn-plain choose-parts", click: () => chooseParts(step, part) }, "Choose parts…"),
      ...(part.show
        ? [editButton(part === step ? "Whole lab" : "Parts as before", () => (part.show = null))]
        : []),
      button({ click: open }, "Show it"),
      button({ click: useCurrent }, "Use the current scene"),
      toggle("Play on opening", part.play, (on) => (part.play = on)),
      ...(part.scene
        ? [toggle("Keep the room’s points", Boolean(part.keep_points), (on) => (part.keep_points = on))]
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
      field(
        "Options to vote on, one to a line, with * before the right one",
        optionsText(question),
        (text) => Object.assign(question, readOptions(text)),
        "textarea",
      ),
      field("Answer", question.answer, (text) => (question.answer = text), "textarea"),
      screen(step, question),
      editButton("Remove the question", () => (step.question = null)),
    ];
  }

  /** @param {Task} task */
  function hintFields(task) {
    const hints = [0, 1].map((i) => task.hints?.[i] ?? "");
    return hints.map((hint, i) =>
      field(`Hint ${i + 1}`, hint, (text) => {
        hints[i] = text;
        task.hints = hints.filter(Boolean);
      }),
    );
  }

  /** @param {Step} step */
  function routeFields(step) {
    const minutes = field("Minutes, for the plan", String(step.minutes || ""), (text) => {
      const reading = readNumber(text.trim() || "0", MOST_MINUTES);
      const isTime = "value" in reading && reading.value >= 0;
      if (minutes.control) minutes.control.ariaInvalid = String(!isTime);
      step.minutes = isTime ? reading.value : 0;
    });
    return [
      toggle("A side trip, which Next passes by", Boolean(step.aside), (on) => (step.aside = on)),
      minutes,
    ];
  }

  /** @param {Step} step */
  function additions(step) {
    if (step.task) return [];
    const ask = () => (step.question = { ...blankClick(), answer: "", options: [], right: null });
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
    const task = step.task && taskFields(step, step.task, { keep, change });
    /** @param {string} text */
    const setText = (text) => {
      step.text = text;
      task?.showSamplesSoon();
    };
    return [
      field("Title", step.title, retitle),
      field(words, step.text, setText, "textarea"),
      ...(step.markup ? [] : [editButton("Allow maths and emphasis", () => (step.markup = true))]),
      screen(step, step),
      ...step.then.flatMap((click, index) => clickFields(step, click, index)),
      ...questionFields(step),
      ...(task?.fields ?? []),
      ...(step.task
        ? [...hintFields(step.task), editButton("Remove the task", () => (step.task = null))]
        : []),
      element("div", { class: "buttons" }, ...additions(step)),
      field("Speaker’s notes", step.notes, (text) => (step.notes = text), "textarea"),
      field("Book reference", step.reference, (text) => (step.reference = text)),
      field("Notebook", step.notebook ?? "", (text) => (step.notebook = text)),
      ...routeFields(step),
      field("Id, for its address", step.id, (text) => (step.id = text.trim().replace(/[^\w-]+/g, "-"))),
    ];
  }

  return { field, toggle, stepFields };
}
