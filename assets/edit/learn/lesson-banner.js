// A lesson's words, and the buttons and keys that go through it.
/** @import { Walk } from "#edit/learn/walk.js" */
import { finishChapter, isChapter } from "#edit/learn/course.js";
import { openDialog } from "#edit/base/dialogs.js";
import { exercise } from "#edit/learn/exercise.js";
import { go, reset, walk } from "#edit/learn/lesson.js";
import { showStepLink } from "#edit/learn/step-link.js";
import { attemptOf, isAsking, screenOf, stepOf } from "#edit/learn/walk.js";
import { keepAttempt } from "#edit/learn/work.js";
import { turnLines } from "#edit/controls/working.js";
import { addCommands, addKeys } from "#show/commands.js";
import { button, byId, element, find, pageRoot, setText } from "#show/dom.js";
import { on } from "#show/events.js";
import { player } from "#show/player.js";
import { createTelling } from "#show/prose.js";

const telling = createTelling();
const count = element("span", { class: "count" });
const dots = element("span", { class: "dots", "aria-hidden": true });
const reference = element("cite");
const back = button({ name: "lesson-back" }, "Back");
const next = button({ name: "lesson-next", class: "btn btn-accent" }, "Next");

/** @param {Walk} walk */
function isLastScreen({ lesson, index, screen }) {
  return screen === lesson.screens[index].length - 1;
}

/** @param {Walk} walk */
function isAtEnd(walk) {
  return isLastScreen(walk) && walk.index === walk.lesson.steps.length - 1;
}

/** @param {Walk} walk */
function hasFinish(walk) {
  return isChapter(walk) || walk.lesson.steps.some(({ task }) => task);
}

/** @param {Walk} walk */
function goOn(walk) {
  if (!isLastScreen(walk)) go(walk, walk.index, walk.screen + 1);
  else if (!isAtEnd(walk)) go(walk, walk.index + 1);
  else if (isChapter(walk)) finishChapter(walk);
  else if (hasFinish(walk)) openDialog("steps");
}

/** @param {Walk} walk */
function goBack(walk) {
  const { lesson, index, screen } = walk;
  if (screen) go(walk, index, screen - 1);
  else if (index) go(walk, index - 1, lesson.screens[index - 1].length - 1);
}

/** @param {Walk} walk */
function resetStep(walk) {
  if (stepOf(walk).task && !attemptOf(walk).marked?.right)
    keepAttempt(walk.lesson, stepOf(walk), { answer: null });
  reset(walk);
}

/** @param {Walk} walk */
function wordForNext(walk) {
  if (isAtEnd(walk) && hasFinish(walk)) return "Finish";
  if (isAsking(walk)) return "Skip";
  return screenOf(walk).asks ? "Answer" : "Next";
}

function showPlace() {
  document.body.classList.toggle("teaching", walk !== null);
  document.body.classList.toggle("homework", walk !== null && !isChapter(walk) && hasFinish(walk));
  byId("lesson").hidden = !walk;
  if (!walk) return;
  setText(count, `${walk.index + 1} / ${walk.lesson.steps.length}`);
  const { lesson, index, screen } = walk;
  const screens = lesson.screens[index];
  setText(dots, screens.length > 1 ? screens.map((_, i) => (i <= screen ? "●" : "○")).join("") : "");
  setText(reference, stepOf(walk).reference || lesson.student || lesson.title);
  reference.classList.toggle("title", !stepOf(walk).reference);
  setText(next, wordForNext(walk));
  next.className = `btn btn-${isAsking(walk) ? "plain" : "accent"}`;
  next.disabled = isAtEnd(walk) && !hasFinish(walk);
  back.disabled = !walk.index && !walk.screen;
  // So that Tab goes on from the step's words.
  const focused = document.activeElement;
  if (focused === document.body || !focused?.checkVisibility()) {
    find("#lesson .words", HTMLElement).focus({ preventScroll: true });
  }
}

function build() {
  const banner = byId("lesson");
  const links = ["Reset", "Link", "Leave"].map((word) =>
    button({ name: `lesson-${word.toLowerCase()}`, class: "btn btn-link" }, word),
  );
  const steps = button({ name: "dialog", value: "steps" }, "Steps");
  const more = button({ name: "dialog", value: "stage-menu", "aria-label": "More" }, "…");
  const { title, text, question, answer } = telling;
  const words = element("div", { "aria-live": "polite" }, title, text, question);
  banner.append(
    element(
      "div",
      { class: "words telling", tabindex: -1 },
      words,
      exercise,
      element("div", { "aria-live": "polite" }, answer),
    ),
    element(
      "div",
      { class: "steps" },
      element("div", { class: "place" }, count, dots, reference, ...links),
      element("div", { class: "moves" }, steps, more, back, next),
    ),
  );
  const makeRoom = () => pageRoot().style.setProperty("--lesson", `${banner.offsetHeight}px`);
  new ResizeObserver(() => requestAnimationFrame(makeRoom)).observe(banner);
}

export function startBanner() {
  build();
  addCommands({
    "lesson-next": () => walk && goOn(walk),
    "lesson-back": () => walk && goBack(walk),
    "lesson-reset": () => walk && resetStep(walk),
    "lesson-link": () => walk && showStepLink(walk),
  });
  addKeys({
    pagedown: () => (walk ? goOn(walk) : turnLines(1) || player.stepBy(1)),
    pageup: () => (walk ? goBack(walk) : turnLines(-1) || player.stepBy(-1)),
  });
  on("walked", showPlace);
  on("drawn", telling.show);
}
