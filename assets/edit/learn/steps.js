// The dialog that lists a lesson's steps, and takes a student's id and hand-in.
/** @import { Step } from "#wire" */
/** @import { Walk } from "#edit/learn/walk.js" */
import { config } from "#edit/base/config.js";
import { closeDialogs, onOpening, openDialog, tellIn } from "#edit/base/dialogs.js";
import { download } from "#edit/base/download.js";
import { enterLesson, go, showScene, walk } from "#edit/learn/lesson.js";
import { messages } from "#edit/base/messages.js";
import { currentScene } from "#edit/state/model.js";
import * as storage from "#edit/base/storage.js";
import { stepOf } from "#edit/learn/walk.js";
import { attemptAt, attemptsAt, forgetAttempts } from "#edit/learn/work.js";
import { addCommands, addKeys } from "#show/commands.js";
import { button, byId, element } from "#show/dom.js";

const HAND_IN_VERSION = 1;
const nameBox = element("input", { id: "student-name", class: "form-control", maxlength: 80 });
const idBox = element("input", { id: "student-id", class: "form-control", maxlength: 40 });

/**
 * @param {Walk} walk
 * @param {Step} step
 */
function standing({ lesson }, step) {
  if (!step.task) return "";
  const { answer, marked, has_seen } = attemptAt(lesson, step);
  if (has_seen) return "answer shown";
  if (marked) return marked.right ? "✓ right" : "not right yet";
  return answer === null ? "to do" : "not checked";
}

/** @param {Walk} walk */
function stepButtons(walk) {
  const symbols = config.notations[currentScene().notation];
  return walk.lesson.steps.map((step, index) => {
    const title = step.title.replace(/\{(g|C|K|phi|a)\}/g, (_, name) => symbols[name]) || "Untitled";
    const attributes = { name: "lesson-step", value: index, "aria-pressed": index === walk.index };
    return button(attributes, `${index + 1}. ${title}`, element("small", {}, standing(walk, step)));
  });
}

/** @param {Walk} walk */
function handIn({ lesson, name: lessonName }) {
  const { student = "", title, fingerprint } = lesson;
  const name = nameBox.value.trim();
  if (idBox.value.trim() && !student) return tellIn("steps", "Press Use this id first, or empty its box.");
  if (!name && !student) return tellIn("steps", "Give your name or your id first.");
  const tried = Object.entries(attemptsAt(lesson)).filter(
    ([, { answer, has_seen }]) => has_seen || answer !== null,
  );
  const answers = Object.fromEntries(
    tried.map(([id, { answer, has_seen }]) => [id, { answer, gave_up: has_seen }]),
  );
  const work = {
    version: HAND_IN_VERSION,
    student,
    name,
    lesson: lessonName ?? "",
    title,
    fingerprint,
    answers,
  };
  const file = `hand-in-${(student || name).replace(/[^\p{L}\p{N}]+/gu, "-")}.json`;
  const tasks = lesson.steps.filter(({ task }) => task).length;
  download(file, new Blob([JSON.stringify(work)], { type: "application/json" }));
  tellIn("steps", `Saved ${file}, with ${tried.length} of ${tasks} tasks tried. Send it to your teacher.`);
}

/** @param {Walk} walk */
function useId(walk) {
  const { lesson, written, name } = walk;
  const losesSight = Object.keys(attemptsAt(lesson)).length > 0;
  const warning = "Each id has its own numbers and its own answers. Yours so far will not carry over. Go on?";
  if (losesSight && !confirm(warning)) return;
  enterLesson(written ?? lesson, { name, step: stepOf(walk).id, student: idBox.value });
}

/** @param {Walk} walk */
function startAgain(walk) {
  if (!confirm("Forget your answers to this lesson, and start again?")) return;
  closeDialogs();
  forgetAttempts(walk.lesson);
  Object.assign(walk, { index: 0, screen: 0, edited: {} });
  showScene(walk);
}

function show() {
  if (!walk) return;
  messages.notice("");
  tellIn("steps", "");
  byId("hand-in").hidden = !walk.lesson.steps.some(({ task }) => task);
  idBox.value = walk.lesson.student ?? "";
  nameBox.value = storage.read("localStorage", `name ${idBox.value}`) ?? "";
  const buttons = stepButtons(walk);
  byId("step-list").replaceChildren(element("div", {}, ...buttons));
  buttons[walk.index].focus();
}

export function startSteps() {
  nameBox.addEventListener("input", () =>
    storage.write("localStorage", `name ${walk?.lesson.student ?? ""}`, nameBox.value),
  );
  byId("hand-in").append(
    element("label", {}, "Your id, if any", idBox),
    button({ name: "use-id" }, "Use this id"),
    element("label", {}, "Your name", nameBox),
    button({ name: "hand-in", class: "btn btn-accent" }, "Hand in"),
    button({ name: "start-again" }, "Start again"),
  );
  addCommands({
    "lesson-step"(index) {
      closeDialogs();
      if (walk) go(walk, Number(index));
    },
    "handing-in": () => openDialog("steps"),
    "hand-in": () => walk && handIn(walk),
    "use-id": () => walk && useId(walk),
    "start-again": () => walk && startAgain(walk),
  });
  addKeys({ g: () => walk && openDialog("steps") });
  onOpening("steps", show);
}
