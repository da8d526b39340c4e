// A step's task: taking an answer, having Python mark it, and showing what it said.
/** @import { Form } from "#edit/learn/answers.js" */
/** @import { Walk } from "#edit/learn/walk.js" */
import { formFor } from "#edit/learn/answers.js";
import { showScene, walk } from "#edit/learn/lesson.js";
import { currentScene, store, sync } from "#edit/state/model.js";
import { keepToWholeNumbers } from "#edit/plane/plane.js";
import { explain, python } from "#edit/state/python.js";
import { pickWith } from "#edit/plane/tools.js";
import { attemptOf, isAsking, stagingOf, stepOf } from "#edit/learn/walk.js";
import { isOver, keepAttempt } from "#edit/learn/work.js";
import { addCommands } from "#show/commands.js";
import { button, byId, element, setText } from "#show/dom.js";
import { on } from "#show/events.js";
import { known } from "#show/values.js";

const fields = element("div", { class: "fields" });
const checker = element("button", { id: "check", class: "btn btn-accent" }, "Check");
const quitter = button({ name: "give-up", class: "btn btn-link" }, "Show me the answer");
const verdict = element("p", { id: "verdict", role: "status" });
const buttons = element("div", { class: "buttons" }, checker, quitter);
export const exercise = element("form", { id: "exercise", hidden: "" }, fields, buttons, verdict);

/** @type {Form | null} */
let form = null;
/** @type {object | null} */
let builtFor = null;

/** @param {Walk} walk */
function answerNow(walk) {
  if (form) return form.read();
  const { kind, knobs: names = [] } = known(stepOf(walk).task);
  const scene = currentScene();
  const knobs = Object.fromEntries(names.map((name) => [name, scene.knobs[name]]));
  return kind === "build" ? { knobs, points: scene.points } : { knobs };
}

/** @param {Walk} walk */
function showVerdict(walk) {
  const attempt = attemptOf(walk);
  const { marked, gave_up } = attempt;
  exercise.dataset.state = marked?.right ? "right" : marked || gave_up ? "wrong" : "open";
  exercise.classList.toggle("given-up", Boolean(gave_up));
  setText(verdict, gave_up && !form ? "One answer is drawn." : (marked?.text ?? ""));
  buttons.hidden = isOver(attempt);
  form?.boxes.forEach((box, i) => {
    box.disabled = isOver(attempt);
    box.ariaInvalid = String(Boolean(marked?.wrong_boxes.includes(i)));
  });
}

function show() {
  const task = walk && stepOf(walk).task;
  exercise.hidden = !task;
  keepToWholeNumbers(Boolean(task?.whole));
  pickWith(walk && task?.kind === "pick" && isAsking(walk) ? togglePick : null);
  if (!walk || !task) return void (builtFor = null);
  if (builtFor !== task) {
    builtFor = task;
    form = formFor(task);
    fields.replaceChildren(...(form?.nodes ?? []));
  }
  const { answer, marked } = attemptOf(walk);
  form?.write(marked?.option ?? answer);
  showVerdict(walk);
}

/** An answer that has changed is no longer the one that was marked. */
function noteAnswer() {
  if (!walk || !isAsking(walk) || (!form && !store.state.past.length && !store.state.future.length)) return;
  const answer = answerNow(walk);
  const before = attemptOf(walk);
  if (JSON.stringify(answer) === JSON.stringify(before.answer)) return;
  keepAttempt(walk.lesson, stepOf(walk), { answer });
  showVerdict(walk);
  if (stepOf(walk).task?.kind === "pick") store.stage(stagingOf(walk));
}

/** @param {number} row */
function togglePick(row) {
  /** @type {number[]} */
  const rows = known(form).read();
  form?.write(rows.includes(row) ? rows.filter((other) => other !== row) : [...rows, row]);
  noteAnswer();
}

/**
 * @param {Walk} asked
 * @param {boolean} givesUp
 */
async function mark(asked, givesUp) {
  const step = stepOf(asked);
  const { notation } = await store.afterQueue().then(currentScene);
  if (walk !== asked || stepOf(asked) !== step || !isAsking(asked)) return;
  const answer = answerNow(asked);
  const request = {
    scene: { ...step.scene, notation },
    task: known(step.task),
    answer: givesUp ? null : answer,
  };
  const marked = await python.mark(request);
  const isHere = walk === asked && stepOf(asked) === step;
  // A slow reply must not mark what has been typed since.
  if (
    isHere &&
    (!isAsking(asked) || (!givesUp && JSON.stringify(answerNow(asked)) !== JSON.stringify(answer)))
  )
    return;
  if (marked.unread) return setText(verdict, isHere ? marked.text : verdict.textContent);
  keepAttempt(asked.lesson, step, { answer, marked, gave_up: givesUp });
  if (!isHere) return;
  if (isAsking(asked)) {
    showVerdict(asked);
    return store.stage(stagingOf(asked));
  }
  const hadFocus = exercise.contains(document.activeElement);
  showScene(asked);
  if (hadFocus) /** @type {HTMLElement} */ (byId("lesson").querySelector("[name=lesson-next]")).focus();
}

/** @param {boolean} givesUp */
function submit(givesUp) {
  if (walk) sync.during(mark(walk, givesUp)).catch((error) => setText(verdict, explain(error)));
}

export function startExercises() {
  exercise.addEventListener("submit", (event) => {
    event.preventDefault();
    submit(false);
  });
  exercise.addEventListener("input", noteAnswer);
  addCommands({ "give-up": () => submit(true) });
  on("walked", show);
  on("drawn", (shown) => exercise.hidden || form?.tell?.(shown));
  on("rested", () => form || noteAnswer());
}
