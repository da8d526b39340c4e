// The speaker's notes, in a window of their own that can stay off the projector.
import { walk } from "#edit/learn/lesson.js";
import { messages } from "#edit/base/messages.js";
import { stepOf } from "#edit/learn/walk.js";
import { addCommands, addKeys, pressKey } from "#show/commands.js";
import { element } from "#show/dom.js";
import { on } from "#show/events.js";

/** @type {Window | null} */
let notes = null;

function show() {
  if (!notes || notes.closed) return;
  if (!walk) return notes.close();
  const { lesson, index, screen } = walk;
  const { question } = stepOf(walk);
  const following = screen === lesson.screens[index].length - 1 && lesson.steps.at(index + 1);
  const place = `Step ${index + 1} of ${lesson.steps.length}, screen ${screen + 1} of ${lesson.screens[index].length}.`;
  notes.document.body.replaceChildren(
    element("h1", {}, stepOf(walk).title),
    element("p", {}, stepOf(walk).notes || "This step has no notes."),
    question ? element("p", {}, `The answer: ${question.answer}`) : "",
    element("small", {}, place, following ? ` Next: ${following.title}` : ""),
  );
}

function open() {
  if (!walk) return;
  if (notes && !notes.closed) return notes.focus();
  notes = window.open("", "", "popup,width=560,height=420");
  if (!notes) return messages.notice("The browser blocked the notes’ window. Allow pop-ups for this page.");
  notes.document.title = "Speaker’s notes";
  notes.document.body.style.cssText = "font: 20px/1.4 system-ui; margin: 1em; white-space: pre-line";
  // The clicker goes on working while this window has the keyboard.
  notes.addEventListener("keydown", (event) => event.key.startsWith("Page") && pressKey(event));
  show();
}

export function startSpeaker() {
  addCommands({ notes: open });
  addKeys({ t: open });
  on("walked", show);
  addEventListener("pagehide", () => notes?.close());
}
