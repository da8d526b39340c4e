// The dialog with a link to the step on show.
/** @import { Walk } from "#edit/learn/walk.js" */
import { config } from "#edit/base/config.js";
import { openDialog, tellIn } from "#edit/base/dialogs.js";
import { copyBox, linkBase } from "#edit/base/links.js";
import { messages } from "#edit/base/messages.js";
import { screenOf } from "#edit/learn/walk.js";
import { currentScene, store } from "#edit/state/model.js";
import { explain, python } from "#edit/state/python.js";
import { byId } from "#show/dom.js";
import { viewer } from "#show/viewer.js";

const TOO_LONG = "This step is too large for a link. Save the lesson as a file and send that.";
const box = copyBox("step-link-text", "Link");

/** @param {Walk} walk */
async function linkTo({ lesson, written, name, index }) {
  if (name) return `?lesson=${name}&step=${encodeURIComponent(lesson.steps[index].id)}`;
  const { version, title, notation, reading } = lesson;
  const steps = [(written ?? lesson).steps[index]];
  const { link } = await python.lessonLink(JSON.stringify({ version, title, notation, reading, steps }));
  return link;
}

/** A sample goes by its recipe, which leaves room in a QR code for the words. */
function briefScene() {
  const scene = currentScene();
  return viewer.view?.sampled ? { ...scene.source, ...scene, points: undefined } : scene;
}

/**
 * The screen as the room sees it, with the room's points, and nothing that is still to come.
 * @param {Walk} walk
 */
function screenAsStep(walk) {
  const step = (walk.written ?? walk.lesson).steps[walk.index];
  if (step.task) return { ...step, notes: "" };
  const { show, words = {} } = store.state.staging ?? screenOf(walk).staging;
  const shared = { title: step.title, markup: step.markup, scene: briefScene(), show };
  if (screenOf(walk).asks && step.question?.options?.length) {
    const question = { text: step.question.text, options: step.question.options };
    return { ...shared, text: words.text, question };
  }
  return { ...shared, text: [words.text, words.question, words.answer].filter(Boolean).join("\n\n") };
}

/** @param {Walk} walk */
export function linkToScreen(walk) {
  const { version, title, reading } = walk.lesson;
  const { notation } = currentScene();
  const text = JSON.stringify({ version, title, notation, reading, steps: [screenAsStep(walk)] });
  return python.lessonLink(text, { base: linkBase() });
}

/** @param {Walk} walk */
export async function showStepLink(walk) {
  try {
    box.value = linkBase() + (await messages.waitFor(linkTo(walk)));
  } catch (error) {
    return messages.notice(explain(error));
  }
  if (box.value.length > config.limits.link) return messages.notice(TOO_LONG);
  byId("step-link-text-box").append(box);
  openDialog("step-link");
  tellIn("step-link", "");
  box.select();
}
