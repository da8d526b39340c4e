// The dialog with a link to the step on show.
/** @import { Walk } from "#edit/learn/walk.js" */
import { config } from "#edit/base/config.js";
import { openDialog, tellIn } from "#edit/base/dialogs.js";
import { copyBox, linkBase } from "#edit/base/links.js";
import { messages } from "#edit/base/messages.js";
import { explain, python } from "#edit/state/python.js";
import { byId } from "#show/dom.js";

const TOO_LONG = "This step is too large for a link. Save the lesson as a file and send that.";
const box = copyBox("step-link-text", "Link");

/** @param {Walk} walk */
async function linkTo({ lesson, written, name, index }) {
  if (name) return `?lesson=${name}&step=${encodeURIComponent(lesson.steps[index].id)}`;
  const { version, title, notation } = lesson;
  const steps = [(written ?? lesson).steps[index]];
  const { link } = await python.lessonLink(JSON.stringify({ version, title, notation, steps }));
  return link;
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
