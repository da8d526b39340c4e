// The speaker's notes, in a window of their own that can stay off the projector.
/** @import { Prose } from "#wire" */
/** @import { Walk } from "#edit/learn/walk.js" */
import { messages } from "#edit/base/messages.js";
import { walk } from "#edit/learn/lesson.js";
import { minutesOf, minutesOnRoute, sideTripAfter, stepAfter } from "#edit/learn/route.js";
import { titleOf } from "#edit/learn/steps.js";
import { sceneKey, screenOf, startOf, stepOf } from "#edit/learn/walk.js";
import { currentScene } from "#edit/state/model.js";
import { python } from "#edit/state/python.js";
import { addCommands, addKeys, pressKey } from "#show/commands.js";
import { element } from "#show/dom.js";
import { on } from "#show/events.js";
import { nodesOf } from "#show/prose.js";

/** @type {Window | null} */
let notes = null;

/**
 * As the step's last screen will tell it, in that screen's numbers.
 * @param {Walk} walk
 */
async function answerOf(walk) {
  const last = { ...walk, screen: walk.lesson.screens[walk.index].length - 1 };
  const { play, staging } = screenOf(last);
  const scene = { ...(walk.edited[sceneKey(last)] ?? startOf(last)), notation: currentScene().notation };
  if (play) scene.step = -1;
  const reply = await python.render({ scene, stage: staging, detail: "still" }).catch(() => null);
  if (!reply || !("view" in reply)) return ["It could not be worked out."];
  const { pool, frames, step } = reply.view;
  return nodesOf(/** @type {Prose} */ (pool[frames[step].told.answer]).runs);
}

/**
 * Where the clock should stand, and the side trip that can be taken from here.
 * @param {Walk} walk
 */
function routeWords(walk) {
  const { lesson, index } = walk;
  const { aside, minutes } = stepOf(walk);
  const words = [];
  if (aside) words.push(`A side trip${minutes ? `: ${minutes} min` : ""}. A rejoins the route. `);
  else if (minutes) {
    const [from, to, all] = [index, index + 1, Infinity].map((end) =>
      minutesOnRoute(lesson.steps.slice(0, end)),
    );
    words.push(`Minute ${from} to ${to} of ${all}. `);
  }
  const trip = sideTripAfter(lesson.steps, index);
  if (trip.length) {
    const time = minutesOf(trip) ? ` (${minutesOf(trip)} min)` : "";
    words.push(`After this step, A takes a side trip${time}: `, ...titleOf(walk, index + 1));
  }
  return words;
}

function show() {
  if (!notes || notes.closed) return;
  if (!walk) return notes.close();
  const { lesson, index, screen } = walk;
  const { question } = stepOf(walk);
  const following = stepAfter(lesson.steps, index);
  const hasNext = screen === lesson.screens[index].length - 1 && following >= 0;
  const letter = typeof question?.right === "number" ? `${"ABCDE"[question.right]}. ` : "";
  const answer = question?.answer || letter ? element("p", {}, `The answer: ${letter}`) : "";
  if (answer && question?.answer) answerOf(walk).then((nodes) => answer.append(...nodes));
  const place = `Step ${index + 1} of ${lesson.steps.length}, screen ${screen + 1} of ${lesson.screens[index].length}.`;
  notes.document.body.replaceChildren(
    element("h1", {}, ...titleOf(walk, index)),
    element("p", {}, stepOf(walk).notes || "This step has no notes."),
    answer,
    element("p", {}, ...routeWords(walk)),
    element("small", {}, place, ...(hasNext ? [" Next: ", ...titleOf(walk, following)] : [])),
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
