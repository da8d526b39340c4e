// Making a lesson without code.
/** @import { Lesson, Step } from "#wire" */
import { blankStep, draft, emptyDraft, faultOfScene, freshId } from "#edit/author/draft.js";
import { startPartsPicker } from "#edit/author/parts-picker.js";
import { issued, newSetSwitch, saveDraft } from "#edit/author/saving.js";
import { printSheet } from "#edit/author/sheet.js";
import { createForm } from "#edit/author/step-form.js";
import { thumbnail } from "#edit/author/thumbnails.js";
import { config } from "#edit/base/config.js";
import { onOpening, tellIn } from "#edit/base/dialogs.js";
import { download, fileName } from "#edit/base/download.js";
import { openLesson, walk } from "#edit/learn/lesson.js";
import { currentScene } from "#edit/state/model.js";
import { explain, python } from "#edit/state/python.js";
import { addCommands } from "#show/commands.js";
import { button, buttonsFor, byId, element, findAll } from "#show/dom.js";
import { player } from "#show/player.js";
import { sentence } from "#show/words.js";

const { field, toggle, stepFields } = createForm({ keep, change });

/** @type {number | null} */
let unfoldedStep = null;
let isNewStep = false;

function keep() {
  draft.keep();
  byId("draft-warning").hidden = !draft.isUnstored;
  tellIn("lessons", "");
  showUndo();
}

/** @param {() => void} edit It can be undone. */
function change(edit) {
  draft.mark();
  edit();
  keep();
  show();
}

/**
 * @param {number} from
 * @param {number} to
 */
function moveStep(from, to) {
  const { steps } = draft.lesson;
  if (!steps[to]) return;
  unfoldedStep = to;
  change(() => steps.splice(to, 0, ...steps.splice(from, 1)));
}

/** @param {number} index */
function nameOfStep(index) {
  return `${index + 1}. ${draft.lesson.steps[index].title || "Untitled"}`;
}

/** @param {number} index */
function deleteStep(index) {
  if (!confirm(`Delete step ${nameOfStep(index)}?`)) return;
  unfoldedStep = null;
  change(() => draft.lesson.steps.splice(index, 1));
}

/**
 * @param {Step} step
 * @param {number} index
 */
function stepEditor(step, index) {
  const name = element("span", {}, nameOfStep(index));
  /** @param {string} text */
  const retitle = (text) => {
    step.title = text;
    name.textContent = nameOfStep(index);
  };
  const details = element("details", {}, element("summary", {}, thumbnail(step.scene, step.show), name));
  // A form has a picture for each screen, so it is made only when it is wanted.
  const unfold = () => {
    unfoldedStep = index;
    if (details.querySelector(".form")) return;
    const actions = [
      button({ click: () => moveStep(index, index - 1) }, "Earlier"),
      button({ click: () => moveStep(index, index + 1) }, "Later"),
      button({ click: () => deleteStep(index) }, "Delete"),
    ];
    const row = element("div", { class: "buttons" }, ...actions);
    details.append(element("div", { class: "form" }, ...stepFields(step, retitle), row));
  };
  details.open = index === unfoldedStep;
  if (details.open) unfold();
  details.addEventListener("toggle", () => details.open && unfold());
  return details;
}

function showUndo() {
  for (const node of buttonsFor("draft-undo")) node.disabled = !draft.canUndo;
}

function show() {
  const { lesson } = draft;
  const isEmpty = lesson.steps.length === 0;
  const labels = () => findAll("#draft details[open] label", HTMLLabelElement);
  const before = new Set(labels().map((label) => label.firstChild?.textContent));
  const { scrollTop } = byId("lessons");
  const newSet = newSetSwitch();
  const title = field("Lesson title", lesson.title, (text) => {
    lesson.title = text;
    newSet.show();
  });
  const reading = toggle(
    "For reading alone: several paragraphs to a screen",
    Boolean(lesson.reading),
    (on) => {
      lesson.reading = on;
    },
  );
  const forms = [title, newSet.node, reading, ...lesson.steps.map(stepEditor)];
  byId("draft").replaceChildren(...(isEmpty ? [] : forms));
  for (const node of findAll("button[name^=draft-][value=whole]", HTMLButtonElement)) node.disabled = isEmpty;
  for (const node of buttonsFor("draft-copy")) node.hidden = !walk;
  showUndo();
  byId("lessons").scrollTop = scrollTop;
  // The keyboard goes to a box that has just been added, and otherwise stays in the step.
  const added = labels().find((label) => !before.has(label.firstChild?.textContent));
  (added ?? labels().at(0))?.control?.focus({ preventScroll: !added && before.size > 0 && !isNewStep });
  isNewStep = false;
}

/** @param {(text: string) => unknown} use It is called only with a draft that would open. */
function withDraft(use) {
  const fault = draft.fault();
  tellIn("lessons", fault);
  if (!fault) use(draft.text());
}

/** @param {() => Promise<string>} readLesson */
async function exportHtml(readLesson) {
  tellIn("lessons", "Making the page…");
  try {
    const text = await readLesson();
    const { title, steps, reading } = JSON.parse(text);
    const file = fileName(title.toLowerCase(), "html");
    download(file, await python.lessonPage(text));
    const hasTasks = steps.some((/** @type {Step} */ step) => step.task);
    const warning = reading
      ? " As a chapter for reading, it shows each task’s answer."
      : " It leaves out the tasks’ answers, and marks nothing. To collect answers, Save the lesson.";
    tellIn("lessons", `Saved ${file}.${hasTasks ? warning : ""}`);
  } catch (error) {
    tellIn("lessons", explain(error, `${python.name} did not answer, so the lesson was not exported.`));
  }
}

/**
 * A second copy of a step is another step, with numbers and answers of its own.
 * @param {readonly Step[]} steps
 * @param {Step} added
 */
function apartFrom(steps, added) {
  const isTaken = steps.some(({ id, key }) => id === added.id || (key && key === added.key));
  if (!isTaken) return added;
  const id = freshId(added.id);
  return { ...added, id, key: id };
}

/** @param {Pick<Lesson, "steps" | "notation"> & Partial<Lesson>} added */
function append({ steps, notation, title, reading, about, cover }) {
  const { lesson } = draft;
  const count = lesson.steps.length + steps.length;
  if (count > config.limits.steps) {
    return tellIn("lessons", `That would make ${count} steps, and a lesson may have ${config.limits.steps}.`);
  }
  unfoldedStep = lesson.steps.length;
  isNewStep = true;
  change(() => {
    if (!lesson.steps.length)
      Object.assign(lesson, { notation, title: title ?? lesson.title, reading, about, cover });
    for (const step of steps) lesson.steps.push(apartFrom(lesson.steps, step));
  });
}

function addCurrentScene() {
  player.pause();
  const scene = currentScene();
  const fault = faultOfScene(scene);
  if (fault) return tellIn("lessons", fault);
  // A class's name may be in the sentence, and must not be read as markup.
  const text = sentence()
    .trim()
    .replace(/[\\$*{]/g, "\\$&");
  append({ steps: [{ ...blankStep(scene), text }], notation: scene.notation });
}

function addOpenLesson() {
  if (!walk) return;
  const written = walk.written ?? walk.lesson;
  // To mend a set of one's own. A copy of a shipped one is another set.
  if (!draft.lesson.steps.length && !walk.desk.scope) {
    Object.assign(draft.lesson, { key: written.key, issued: issued(written) });
  }
  append(structuredClone(written));
}

async function offerExercises() {
  const { steps, notation } = await python.shippedLesson("exercises");
  const options = steps.map(({ title, scene }, i) =>
    element("option", { value: i }, `${title} (${scene.lab})`),
  );
  const menu = element("select", { class: "form-select", "aria-label": "Exercise" }, ...options);
  const add = () => append({ steps: [structuredClone(steps[Number(menu.value)])], notation });
  byId("draft-shipped").replaceChildren(menu, button({ click: add, class: "btn btn-accent" }, "Add"));
  menu.focus();
}

/**
 * @param {string} text
 * @param {boolean} hasKey
 */
async function printDraft(text, hasKey) {
  tellIn("lessons", "Making the sheet…");
  await printSheet(await python.lesson(text), hasKey);
  tellIn("lessons", "");
}

/** @param {string} text Each preview is a new student's. */
function preview(text) {
  openLesson(text, { student: { id: freshId("student"), name: "" }, isPreview: true });
}

/** @param {unknown} error */
function tellWhyNot(error) {
  tellIn("lessons", explain(error));
}

function discard() {
  if (confirm("Discard your lesson?")) change(() => (draft.lesson = emptyDraft()));
}

function undo() {
  draft.undo();
  keep();
  show();
}

export function startLessonEditor() {
  startPartsPicker();
  addCommands({
    "draft-add": addCurrentScene,
    "draft-copy": addOpenLesson,
    "draft-teach": () => withDraft(openLesson),
    "draft-exercises": () => offerExercises().catch(tellWhyNot),
    "draft-save": () => withDraft(saveDraft),
    "draft-print": () => withDraft((text) => printDraft(text, true).catch(tellWhyNot)),
    "draft-handout": () => withDraft((text) => printDraft(text, false).catch(tellWhyNot)),
    "draft-preview": () => withDraft(preview),
    "draft-export": () => withDraft((text) => exportHtml(async () => text)),
    "draft-discard": discard,
    "draft-undo": undo,
    "lesson-export": (name) => exportHtml(async () => JSON.stringify(await python.shippedLesson(name))),
  });
  draft.onChangeElsewhere(show);
  onOpening("lessons", () => {
    draft.load();
    tellIn("lessons", "");
    show();
  });
}
