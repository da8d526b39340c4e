// Starts each part of the page, in order. dash.js calls it for a server, and a site has its own entry.
/** @import { PageConfig } from "#wire" */
/** @import { Transport } from "#edit/state/python.js" */
import { chosenTheme, startDisplay } from "#edit/app/display.js";
import { startSession } from "#edit/app/session.js";
import { startLessonEditor } from "#edit/author/lesson-editor.js";
import { setConfig } from "#edit/base/config.js";
import { startDialogs } from "#edit/base/dialogs.js";
import { startLinks } from "#edit/base/links.js";
import { startMessages } from "#edit/base/messages.js";
import { startControls } from "#edit/controls/controls.js";
import { startRail } from "#edit/controls/rail.js";
import { startWorking } from "#edit/controls/working.js";
import { startOpening } from "#edit/files/open.js";
import { startSharing } from "#edit/files/share.js";
import { startTable } from "#edit/files/table.js";
import { startCourse } from "#edit/learn/course.js";
import { startExercises } from "#edit/learn/exercise.js";
import { startGlossary } from "#edit/learn/glossary.js";
import { startHandingIn } from "#edit/learn/hand-in.js";
import { startBanner } from "#edit/learn/lesson-banner.js";
import { startLessons } from "#edit/learn/lesson.js";
import { startSpeaker } from "#edit/learn/speaker.js";
import { startSpotlight } from "#edit/learn/spotlight.js";
import { startSteps } from "#edit/learn/steps.js";
import { targetAt } from "#edit/plane/grab.js";
import { startHandles } from "#edit/plane/handles.js";
import { startHint } from "#edit/plane/hint.js";
import { startPointer } from "#edit/plane/pointer.js";
import { startSidePointer } from "#edit/plane/side-pointer.js";
import { startTools } from "#edit/plane/tools.js";
import { startViewport } from "#edit/plane/viewport.js";
import { startModel, store, sync } from "#edit/state/model.js";
import { reachPythonBy } from "#edit/state/python.js";
import { findPlotlyAt } from "#show/plotly.js";
import { bridge, startShowing } from "#show/start.js";

/**
 * The frame must be in the document by now.
 * @param {PageConfig} config
 * @param {Transport} transport
 */
export function startPage(config, transport) {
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
  startHandingIn();
  startSpeaker();
  startCourse();
  startSpotlight();
  startGlossary();
  startLessonEditor();
  // Last, since it opens the first scene, which all the others must hear of.
  startSession();
}
