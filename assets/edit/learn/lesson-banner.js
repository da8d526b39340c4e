// A lesson's words, and the buttons and keys that go through it.
/** @import { Walk } from "#edit/learn/walk.js" */
import { openDialog } from "#edit/base/dialogs.js";
import { messages } from "#edit/base/messages.js";
import { turnLines } from "#edit/controls/working.js";
import { shareScreenBy } from "#edit/files/share.js";
import { finishChapter, isChapter } from "#edit/learn/course.js";
import { exercise } from "#edit/learn/exercise.js";
import { studentButton } from "#edit/learn/hand-in.js";
import { go, reset, walk } from "#edit/learn/lesson.js";
import { minutesOf, sideTripAfter, stepAfter, stepBefore } from "#edit/learn/route.js";
import { linkToScreen, showStepLink } from "#edit/learn/step-link.js";
import { attemptOf, isAsking, screenOf, startOf, stepOf } from "#edit/learn/walk.js";
import { hasMark, keepAttempt } from "#edit/learn/work.js";
import { currentScene } from "#edit/state/model.js";
import { addCommands, addKeys } from "#show/commands.js";
import { button, byId, element, fill, find, hasChanged, pageRoot, setText } from "#show/dom.js";
import { on } from "#show/events.js";
import { createInset } from "#show/inset.js";
import { player } from "#show/player.js";
import { createTelling } from "#show/prose.js";

const telling = createTelling();
const count = element("span", { class: "count" });
const dots = element("span", { class: "dots", "aria-hidden": true });
const trail = element("div", { class: "trail" });
const further = element("div", { class: "further" });
const reference = element("cite");
const back = button({ name: "lesson-back" }, "Back");
const aside = button({ name: "lesson-aside", class: "btn btn-link" });
const next = button({ name: "lesson-next", class: "btn btn-accent" }, "Next");

/** @param {Walk} walk */
function isLastScreen({ lesson, index, screen }) {
  return screen === lesson.screens[index].length - 1;
}

/** @param {Walk} walk */
function isAtEnd(walk) {
  return isLastScreen(walk) && stepAfter(walk.lesson.steps, walk.index) < 0;
}

/** @param {Walk} walk */
function hasFinish(walk) {
  return isChapter(walk) || walk.lesson.steps.some(({ task }) => task);
}

/** @param {Walk} walk */
function goOn(walk) {
  if (!isLastScreen(walk)) go(walk, walk.index, walk.screen + 1);
  else if (!isAtEnd(walk)) go(walk, stepAfter(walk.lesson.steps, walk.index));
  else if (isChapter(walk)) finishChapter(walk);
  else if (hasFinish(walk)) openDialog("steps");
}

/** @param {Walk} walk */
function goBack(walk) {
  const { lesson, index, screen } = walk;
  const before = stepBefore(lesson.steps, index);
  if (screen) go(walk, index, screen - 1);
  else if (before >= 0) go(walk, before, lesson.screens[before].length - 1);
}

/**
 * Where turning off leads from here: into a side trip, or from one back to the route.
 * @param {Walk} walk
 * @returns {{ index: number, words: string, title: string } | null}
 */
function turning(walk) {
  const { steps } = walk.lesson;
  if (stepOf(walk).aside) {
    const index = steps.findIndex((step, i) => i > walk.index && !step.aside);
    return index < 0 ? null : { index, words: "Rejoin", title: "Leave this side trip, and rejoin the route" };
  }
  const trip = sideTripAfter(steps, walk.index);
  if (!trip.length || !isLastScreen(walk)) return null;
  const time = minutesOf(trip) ? ` (${minutesOf(trip)} min)` : "";
  return {
    index: walk.index + 1,
    words: "Side trip",
    title: trip.map((step) => step.title).join("; ") + time,
  };
}

/** @param {Walk} walk */
function turnOff(walk) {
  const way = turning(walk);
  if (way) go(walk, way.index);
  else messages.notice("No side trip starts here. Steps (G) lists any that there are.");
}

/** @param {Walk} walk */
function resetStep(walk) {
  const hadMark = hasMark(attemptOf(walk));
  const scene = currentScene();
  const isEdited = JSON.stringify(scene) !== JSON.stringify({ ...startOf(walk), notation: scene.notation });
  // A right answer stays while there are later edits to take back.
  const reopens = stepOf(walk).task !== null && !(hadMark && isEdited);
  if (reopens) keepAttempt(walk, stepOf(walk), { answer: null });
  reset(walk);
  if (reopens && hadMark) messages.notice("The task is open again, and has no mark until you answer it.");
}

/** @param {Walk} walk */
function wordForNext(walk) {
  if (isAtEnd(walk) && hasFinish(walk)) return "Finish";
  if (isAsking(walk)) return "Skip";
  return screenOf(walk).asks ? "Answer" : "Next";
}

/**
 * In large type a screen for reading may not fit, and a clicker has no other way to scroll.
 * Returns whether there was more to see.
 * @param {1 | -1} direction
 */
function scrollChapter(direction) {
  if (!document.documentElement.matches('.presenting[data-extras~="reading"]')) return false;
  const before = scrollY;
  scrollBy({ top: (direction * innerHeight) / 2, behavior: "instant" });
  return scrollY !== before;
}

/**
 * What a screen for reading has above its words, and below them.
 * @param {Walk} walk
 */
function showReadingPlace(walk) {
  const { lesson, index } = walk;
  fill(trail, JSON.stringify([lesson.title, lesson.steps.length, index]), () => [
    ...lesson.steps.map((_, i) => element("i", { class: i <= index ? "passed" : "" })),
    element("span", {}, lesson.title),
  ]);
  const step = stepOf(walk);
  const lines = [];
  if (step.reference) lines.push(element("p", {}, `In the books: ${step.reference}`));
  if (step.notebook) {
    const command = element("code", {}, "python -m playground notebooks FOLDER");
    const name = element("code", {}, step.notebook);
    lines.push(element("p", {}, "To program it yourself, open ", name, ". You get it from ", command, "."));
  }
  further.replaceChildren(...lines);
  further.hidden = !lines.length;
}

function showPlace() {
  document.body.classList.toggle("teaching", walk !== null);
  document.body.classList.toggle("homework", walk !== null && !isChapter(walk) && hasFinish(walk));
  byId("lesson").hidden = !walk;
  shareScreenBy(walk && linkToScreen.bind(null, walk));
  if (!walk) return;
  setText(count, `${walk.index + 1} / ${walk.lesson.steps.length}`);
  const { lesson, index, screen } = walk;
  const screens = lesson.screens[index];
  setText(dots, screens.length > 1 ? screens.map((_, i) => (i <= screen ? "●" : "○")).join("") : "");
  setText(reference, stepOf(walk).reference || lesson.title);
  reference.classList.toggle("title", !stepOf(walk).reference);
  showReadingPlace(walk);
  if (hasChanged(count, `${lesson.title} ${index}`) && lesson.reading) scrollTo(0, 0);
  setText(next, wordForNext(walk));
  next.className = `btn btn-${isAsking(walk) ? "plain" : "accent"}`;
  next.disabled = isAtEnd(walk) && !hasFinish(walk);
  back.disabled = stepBefore(lesson.steps, index) < 0 && !screen;
  const way = turning(walk);
  aside.hidden = !way;
  aside.title = way?.title ?? "";
  setText(aside, way?.words ?? "");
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
  const { title, text, question, votes, answer } = telling;
  const inset = createInset(banner);
  const words = element("div", { "aria-live": "polite" }, trail, title, text, inset.spare, question, votes);
  on("drawn", (shown) => {
    telling.show(shown);
    inset.show(shown);
  });
  banner.append(
    element(
      "div",
      { class: "words telling", tabindex: -1 },
      words,
      exercise,
      element("div", { "aria-live": "polite" }, answer),
      further,
    ),
    element(
      "div",
      { class: "steps" },
      element("div", { class: "place" }, count, dots, reference, studentButton, ...links),
      element("div", { class: "moves" }, aside, steps, more, back, next),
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
    "lesson-aside": () => walk && turnOff(walk),
    "lesson-reset": () => walk && resetStep(walk),
    "lesson-link": () => walk && showStepLink(walk),
  });
  addKeys({
    a: () => walk && turnOff(walk),
    pagedown: () => (walk ? scrollChapter(1) || goOn(walk) : turnLines(1) || player.stepBy(1)),
    pageup: () => (walk ? scrollChapter(-1) || goBack(walk) : turnLines(-1) || player.stepBy(-1)),
  });
  on("walked", showPlace);
}
