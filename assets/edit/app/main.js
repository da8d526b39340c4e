// The served page's entry. Dash's first clientside callback imports it and calls `start`.
/** @import { PageConfig } from "#wire" */
/** @import { Transport } from "#edit/state/python.js" */
import { setConfig } from "#edit/base/config.js";
import { startControls } from "#edit/controls/controls.js";
import { startCourse } from "#edit/learn/course.js";
import { setOffCallback, startPublishing } from "#edit/app/dash.js";
import { startDialogs } from "#edit/base/dialogs.js";
import { chosenTheme, startDisplay } from "#edit/app/display.js";
import { startExercises } from "#edit/learn/exercise.js";
import { startGlossary } from "#edit/learn/glossary.js";
import { targetAt } from "#edit/plane/grab.js";
import { startHandles } from "#edit/plane/handles.js";
import { startHint } from "#edit/plane/hint.js";
import { startBanner } from "#edit/learn/lesson-banner.js";
import { startLessonEditor } from "#edit/author/lesson-editor.js";
import { startLessons } from "#edit/learn/lesson.js";
import { startLinks } from "#edit/base/links.js";
import { startMessages } from "#edit/base/messages.js";
import { startModel, store, sync } from "#edit/state/model.js";
import { startOpening } from "#edit/files/open.js";
import { startPointer } from "#edit/plane/pointer.js";
import { reachPythonBy } from "#edit/state/python.js";
import { startRail } from "#edit/controls/rail.js";
import { createServer } from "#edit/app/server.js";
import { startSession } from "#edit/app/session.js";
import { startSharing } from "#edit/files/share.js";
import { startSidePointer } from "#edit/plane/side-pointer.js";
import { startSpeaker } from "#edit/learn/speaker.js";
import { startSpotlight } from "#edit/learn/spotlight.js";
import { startSteps } from "#edit/learn/steps.js";
import { startTable } from "#edit/files/table.js";
import { startTools } from "#edit/plane/tools.js";
import { startViewport } from "#edit/plane/viewport.js";
import { startWorking } from "#edit/controls/working.js";
import { findPlotlyAt } from "#show/plotly.js";
import { bridge, startShowing } from "#show/start.js";

let started = false;

/**
 * @param {string} configText
 * @param {(root: string) => Transport} connect
 */
export async function start(configText, connect = (root) => createServer(root, setOffCallback)) {
  if (started) return;
  started = true;
  // Dash may run a callback before React has put the layout on the page.
  while (!document.getElementById("plane")) await new Promise(requestAnimationFrame);

  /** @type {PageConfig} */
  const config = JSON.parse(configText);
  const transport = connect(config.root);
  setConfig(config);
  reachPythonBy(transport);
  findPlotlyAt(config.plotly);
  window.LD = { ...bridge, config, store, targetAt, receive: transport.receive };

  startShowing({ style: config.style, theme: chosenTheme(), supply: sync });
  startModel();
  startMessages();
  startDialogs();
  startDisplay();
  startControls();
  startWorking();
  startRail();
  startTools();
  startViewport();
  startHandles();
  startPointer();
  startHint();
  startSidePointer();
  startTable();
  startOpening();
  startLinks();
  startSharing();
  startLessons();
  startExercises();
  startBanner();
  startSteps();
  startSpeaker();
  startCourse();
  startSpotlight();
  startGlossary();
  startLessonEditor();
  startPublishing();
  // Last, since it opens the first scene, which all the others must hear of.
  startSession();
}
