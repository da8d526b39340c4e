// The dialog that lists a lesson's steps, and how each task stands.
/** @import { Step } from "#wire" */
/** @import { Walk } from "#edit/learn/walk.js" */
import { closeDialogs, onOpening, openDialog } from "#edit/base/dialogs.js";
import { messages } from "#edit/base/messages.js";
import { go, walk } from "#edit/learn/lesson.js";
import { minutesOnRoute } from "#edit/learn/route.js";
import { attemptAt, hasChangedSinceAnswered } from "#edit/learn/work.js";
import { store } from "#edit/state/model.js";
import { addCommands, addKeys } from "#show/commands.js";
import { button, byId, element, find } from "#show/dom.js";
import { nodesOf } from "#show/prose.js";

/**
 * @param {Walk} walk
 * @param {Step} step
 */
function standing(walk, step) {
  if (!step.task) {
    const time = step.minutes ? `${step.minutes} min` : "";
    return [step.aside ? "side trip" : "", time].filter(Boolean).join(", ");
  }
  if (hasChangedSinceAnswered(walk, step)) return "changed: do it again";
  const { answer, marked, gave_up } = attemptAt(walk, step);
  if (gave_up) return "answer shown, no mark";
  if (marked) return marked.right ? "✓ right" : "not right yet";
  return answer === null ? "to do" : "not checked";
}

/**
 * @param {Walk} walk
 * @param {number} index
 */
export function titleOf({ lesson }, index) {
  const { runs } = lesson.titles[store.scene?.notation ?? lesson.notation][index];
  return lesson.steps[index].title ? nodesOf(runs) : ["Untitled"];
}

/** @param {Walk} walk */
function stepButtons(walk) {
  return walk.lesson.steps.map((step, index) => {
    const title = element("span", {}, `${index + 1}. `, ...titleOf(walk, index));
    const attributes = { name: "lesson-step", value: index, "aria-pressed": index === walk.index };
    const node = button(attributes, title, element("small", {}, standing(walk, step)));
    node.classList.toggle("aside", Boolean(step.aside));
    return node;
  });
}

export function listSteps() {
  if (!walk) return;
  const minutes = minutesOnRoute(walk.lesson.steps);
  const plan = minutes ? element("p", {}, `Next follows a route of ${minutes} minutes.`) : "";
  byId("step-list").replaceChildren(plan, element("div", {}, ...stepButtons(walk)));
}

function show() {
  if (!walk) return;
  messages.notice("");
  listSteps();
  find('#step-list [aria-pressed="true"]', HTMLElement).focus();
}

export function startSteps() {
  addCommands({
    "lesson-step"(index) {
      closeDialogs();
      if (walk) go(walk, Number(index));
    },
  });
  addKeys({ g: () => walk && openDialog("steps") });
  onOpening("steps", show);
}
