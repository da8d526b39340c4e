// Saving the draft, and saying what that means for students who have begun an earlier version.
/** @import { OpenLesson } from "#wire" */
import { draft, freshId } from "#edit/author/draft.js";
import { tellIn } from "#edit/base/dialogs.js";
import { download, fileName } from "#edit/base/download.js";
import { toggleWidget } from "#edit/controls/widgets.js";
import { explain, python } from "#edit/state/python.js";
import { element } from "#show/dom.js";

/**
 * The set as students may have it. `questions` tells each task's numbers from others, by its key.
 * @typedef {{ key: string, title: string, questions: Record<string, string> }} Issued
 */

/**
 * @param {OpenLesson} lesson
 * @returns {Issued | null}
 */
export function issued({ key, title, steps, questions }) {
  const tasks = steps.filter(({ task }) => task);
  const entries = tasks.map((step) => [
    step.key || step.id,
    JSON.stringify([questions[step.id].question, step.task?.vary]),
  ]);
  return tasks.length ? { key, title, questions: Object.fromEntries(entries) } : null;
}

/**
 * @param {OpenLesson} lesson
 * @returns {number[]} The numbers of the steps that ask something else than when it was last saved.
 */
function changedSteps(lesson) {
  const before = draft.lesson.issued;
  const now = issued(lesson);
  if (!before || !now || before.key !== now.key) return [];
  return lesson.steps.flatMap(({ key }, i) =>
    Object.hasOwn(before.questions, key) && before.questions[key] !== now.questions[key] ? [i + 1] : [],
  );
}

/** @param {OpenLesson} lesson */
async function stepsWithNoAnswer({ steps }) {
  const numbers = [];
  for (const [i, { scene, task }] of steps.entries()) {
    if (task && (await python.mark({ scene, task, answer: null })).unread) numbers.push(i + 1);
  }
  return numbers;
}

/**
 * Python reads it first, so that no file is saved that would not open.
 * @param {string} text
 */
export async function saveDraft(text) {
  const file = fileName(draft.lesson.title.toLowerCase(), "json");
  const said = [`Saved ${file}.`];
  try {
    const lesson = await python.lesson(text);
    const unanswerable = await stepsWithNoAnswer(lesson);
    if (unanswerable.length)
      said.push(`The task has no answer in its scene: step ${unanswerable.join(", ")}.`);
    const changed = changedSteps(lesson);
    if (changed.length) {
      const advice = "Students who have answered it will be asked to do it again.";
      said.push(`The question has changed since you last saved: step ${changed.join(", ")}. ${advice}`);
    }
    draft.lesson.issued = issued(lesson);
    draft.keep();
  } catch (error) {
    // If Python does not answer, the file is saved unread.
    const fault = explain(error, "");
    if (fault) return tellIn("lessons", fault);
  }
  download(file, new Blob([text], { type: "application/json" }));
  tellIn("lessons", said.join(" "));
}

/** Shown once a set that has been saved gets another title, which may be a mend or next week's set. */
export function newSetSwitch() {
  const node = element("div");
  const before = draft.lesson.issued;
  if (!before) return { node, show() {} };
  const widget = toggleWidget(`A new set: answers to “${before.title}” do not carry over`, (isNew) => {
    draft.lesson.key = isNew ? freshId("set") : before.key;
    draft.keep();
  });
  node.append(widget.nodes[0]);
  function show() {
    const isNew = draft.lesson.key !== before?.key;
    node.hidden = !isNew && draft.lesson.title === before?.title;
    widget.show(isNew);
  }
  show();
  return { node, show };
}
