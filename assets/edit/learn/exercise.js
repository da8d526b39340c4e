// A step's task: taking an answer, having Python mark it, and showing what it said.
/** @import { Marked, Step } from "#wire" */
/** @import { Form } from "#edit/learn/answers.js" */
/** @import { Walk } from "#edit/learn/walk.js" */
import * as storage from "#edit/base/storage.js";
import { formFor } from "#edit/learn/answers.js";
import { showScene, walk } from "#edit/learn/lesson.js";
import { attemptOf, goalOf, isAsking, stagingOf, stepOf } from "#edit/learn/walk.js";
import { attemptAt, hasChangedSinceAnswered, hasMark, isOver, keepAttempt } from "#edit/learn/work.js";
import { keepToWholeNumbers } from "#edit/plane/plane.js";
import { pickWith } from "#edit/plane/tools.js";
import { currentScene, store, sync } from "#edit/state/model.js";
import { explain, python } from "#edit/state/python.js";
import { addCommands } from "#show/commands.js";
import { button, byId, element, setText } from "#show/dom.js";
import { on } from "#show/events.js";
import { showList } from "#show/prose.js";
import { known } from "#show/values.js";

const fields = element("div", { class: "fields" });
// Below the buttons, which must not move as the pointer comes to them.
const faults = element("div", { class: "faults", "aria-live": "polite" });
const checker = element("button", { id: "check", class: "btn btn-accent" }, "Check");
const quitter = button({ name: "give-up", class: "btn btn-link" }, "Show me the answer");
const verdict = element("p", { id: "verdict", role: "status" });
const hinter = button({ name: "hint" }, "A hint");
const hints = element("ul", { id: "hints", "aria-live": "polite" });
const buttons = element("div", { class: "buttons" }, checker, hinter, quitter);
const lastOffer = button({ name: "hint", value: "instead" }, "A hint instead");
const keeper = button({ name: "keep-trying", class: "btn btn-accent" }, "Keep trying");
const warning = element(
  "div",
  { id: "giving-up", role: "alert", hidden: "" },
  element("p", {}, "Once you have seen the answer, this task gets no mark."),
  element(
    "div",
    { class: "buttons" },
    keeper,
    lastOffer,
    button({ name: "give-up", value: "sure" }, "Show it"),
  ),
);
export const exercise = element(
  "form",
  { id: "exercise", hidden: "" },
  fields,
  buttons,
  warning,
  faults,
  verdict,
  hints,
);

// As many wrong answers as Python reads, for the teacher's count of slips.
const MOST_EARLIER = 8;

/** @type {Form | null} */
let form = null;
/** @type {object | null} */
let builtFor = null;

/** @param {Walk} walk */
function answerNow(walk) {
  if (form) return form.read();
  const task = known(goalOf(stepOf(walk)));
  const scene = currentScene();
  const knobs = Object.fromEntries(task.knobs.map((name) => [name, scene.knobs[name]]));
  return task.kind === "build" ? { knobs, points: scene.points } : { knobs };
}

/** @param {Walk} walk */
function verdictWords(walk) {
  const { marked, gave_up, shows_answer } = attemptOf(walk);
  if (shows_answer && !form) return "One answer is drawn.";
  if (marked?.right && gave_up) return "That is the answer, but it gets no mark, since you had seen it.";
  if (marked) return marked.text;
  if (gave_up) return "You have seen the answer, so this is practice, with no mark.";
  if (hasChangedSinceAnswered(walk, stepOf(walk)))
    return "Your earlier answer was for other numbers, or another question. Answer this one.";
  return "";
}

/**
 * They are no part of an attempt, so they can change no mark.
 * @param {Walk} walk
 */
function showHints(walk) {
  const { id, task } = stepOf(walk);
  const open = walk.hinted?.[id] ?? 0;
  hints.dataset.open = String(open);
  hinter.hidden = open >= known(task).hints.length;
  lastOffer.hidden = hinter.hidden;
  setText(hinter, open ? "Another hint" : "A hint");
}

function openHint() {
  if (!walk || !isAsking(walk)) return;
  const { id } = stepOf(walk);
  walk.hinted = { ...walk.hinted, [id]: (walk.hinted?.[id] ?? 0) + 1 };
  storage.keepInTab("lesson", { ...storage.keptInTab("lesson"), hinted: walk.hinted });
  showVerdict(walk);
  (hinter.hidden ? checker : hinter).focus({ preventScroll: true });
  hints.scrollIntoView({ block: "nearest" });
}

/** @param {Walk} walk */
function showVerdict(walk) {
  showHints(walk);
  const attempt = attemptOf(walk);
  const { marked, shows_answer } = attempt;
  let state = "open";
  if (marked) state = hasMark(attempt) ? "right" : "wrong";
  exercise.dataset.state = state;
  exercise.classList.toggle("given-up", Boolean(shows_answer));
  exercise.classList.toggle("over", isOver(attempt));
  setText(verdict, verdictWords(walk));
  buttons.hidden = isOver(attempt);
  warning.hidden = true;
  form?.boxes.forEach((box, i) => {
    box.disabled = isOver(attempt);
    box.ariaInvalid = String(Boolean(marked?.wrong_boxes.includes(i)));
  });
}

function show() {
  const task = walk && stepOf(walk).task;
  exercise.hidden = !task;
  keepToWholeNumbers(Boolean(walk && goalOf(stepOf(walk))?.whole));
  pickWith(walk && task?.kind === "pick" && isAsking(walk) ? togglePick : null);
  if (!walk || !task) return void (builtFor = null);
  if (builtFor !== task) {
    builtFor = task;
    form = formFor(task);
    fields.replaceChildren(...(form?.nodes ?? []));
    faults.replaceChildren(...(form?.faults ?? []));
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
  keepAttempt(walk, stepOf(walk), { answer });
  showVerdict(walk);
  if (stepOf(walk).task?.kind === "pick") store.setStaging(stagingOf(walk));
}

/** @param {number} row */
function togglePick(row) {
  /** @type {number[]} */
  const rows = known(form).read();
  form?.write(rows.includes(row) ? rows.filter((other) => other !== row) : [...rows, row]);
  noteAnswer();
}

/**
 * A right answer is kept with the tolerance that it met, and a wrong one among the earlier tries.
 * @param {Walk} asked
 * @param {Step} step
 * @param {unknown} answer
 * @param {Marked} marked
 */
function keepChecked(asked, step, answer, marked) {
  if (marked.right) {
    const within = step.task?.kind === "number" ? step.task.within : undefined;
    return keepAttempt(asked, step, { answer, marked, within });
  }
  const { earlier } = attemptAt(asked, step);
  const isRepeat = earlier.some((tried) => JSON.stringify(tried) === JSON.stringify(answer));
  const tries = isRepeat ? earlier : [...earlier, answer];
  keepAttempt(asked, step, { answer, marked, earlier: tries.slice(0, MOST_EARLIER) });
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
    abandoned: givesUp ? answer : null,
  };
  const marked = await python.mark(request);
  const isHere = walk === asked && stepOf(asked) === step;
  // A slow reply must not mark what has been typed since.
  if (
    isHere &&
    (!isAsking(asked) || (!givesUp && JSON.stringify(answerNow(asked)) !== JSON.stringify(answer)))
  )
    return;
  if (marked.unread) {
    const isSaidAlready = faults.textContent.includes(marked.text);
    if (isHere) setText(verdict, isSaidAlready ? "That was not checked, and costs nothing." : marked.text);
    return;
  }
  if (givesUp) keepAttempt(asked, step, { answer, marked, gave_up: true, shows_answer: true });
  else keepChecked(asked, step, answer, marked);
  if (!isHere) return;
  if (isAsking(asked)) {
    showVerdict(asked);
    verdict.scrollIntoView({ block: "nearest" });
    return store.setStaging(stagingOf(asked));
  }
  const hadFocus = exercise.contains(document.activeElement);
  showScene(asked);
  if (hadFocus) /** @type {HTMLElement} */ (byId("lesson").querySelector("[name=lesson-next]")).focus();
}

/** @param {boolean} givesUp */
function submit(givesUp) {
  if (walk) sync.during(mark(walk, givesUp)).catch((error) => setText(verdict, explain(error)));
}

/** @param {string} sureness */
function giveUp(sureness) {
  if (!walk) return;
  if (sureness === "sure" || attemptOf(walk).gave_up) return submit(true);
  buttons.hidden = true;
  warning.hidden = false;
  keeper.focus();
}

function keepTrying() {
  if (walk) showVerdict(walk);
  (form?.boxes[0] ?? checker).focus();
}

export function startExercises() {
  exercise.addEventListener("submit", (event) => {
    event.preventDefault();
    submit(false);
  });
  exercise.addEventListener("input", noteAnswer);
  addCommands({ hint: openHint, "give-up": giveUp, "keep-trying": keepTrying });
  on("walked", show);
  on("drawn", (shown) => {
    if (exercise.hidden) return;
    form?.tell?.(shown);
    showList(hints, shown, "hint");
  });
  on("rested", () => form || noteAnswer());
}
