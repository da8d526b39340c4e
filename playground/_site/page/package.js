// A site that is a course system's package: its student, their work, and the score that it is told.
/** @import { Attempt, PackagedLesson, PageConfig, Work } from "#wire" */
/** @import { Shelf, Student } from "#edit/learn/shelf.js" */
import { onOpening, tellIn } from "#edit/base/dialogs.js";
import * as storage from "#edit/base/storage.js";
import { walk } from "#edit/learn/lesson.js";
import { stepAfter } from "#edit/learn/route.js";
import { enrol, progressKey, putOn, worksOn } from "#edit/learn/shelf.js";
import { stepOf } from "#edit/learn/walk.js";
import { hasMark, wasTried } from "#edit/learn/work.js";
import { byId, element, setText } from "#show/dom.js";
import { on } from "#show/events.js";
import { connect } from "#site/lms.js";
import { fromRecord, toRecord } from "#site/record.js";

const LONGEST_ID = 80;
const PAUSE_MS = 3000;
const RETRY_MS = 5000;
const KEPT_HERE = "Your answers are kept in this browser";
const NO_SYSTEM = `No course system was found, so no score is sent. ${KEPT_HERE}, and Hand in saves them as a file.`;
const UNSAVED = `The course system has not saved your latest work. ${KEPT_HERE}, and the page keeps trying.`;
const NO_CREDIT = "The course system has opened this for review, so it may not record what you do now.";
const UNREADABLE = `The work that the course system has kept cannot be read. ${KEPT_HERE}.`;

const warning = element("div", { id: "unsaved" });

/** @param {Work | undefined} work */
function triedIn(work) {
  return work ? [...work.set_aside, ...work.answers].filter(wasTried) : [];
}

/**
 * Of two answers to one question, a mark comes before giving up, and that before a mere try.
 * @param {Attempt} attempt
 */
function worth(attempt) {
  if (hasMark(attempt)) return attempt.answer === null ? 3 : 4;
  if (attempt.gave_up) return 2;
  return wasTried(attempt) ? 1 : 0;
}

/**
 * This browser may hold work whose saving failed.
 * @param {readonly Attempt[]} fromSystem
 * @param {readonly Attempt[]} fromBrowser
 */
function merged(fromSystem, fromBrowser) {
  /** @type {Map<string, Attempt>} */
  const best = new Map();
  for (const attempt of [...fromSystem, ...fromBrowser]) {
    const task = `${attempt.key || attempt.step} ${attempt.question}`;
    const rival = best.get(task);
    if (!rival || worth(attempt) >= worth(rival)) best.set(task, attempt);
  }
  return [...best.values()];
}

/**
 * @param {readonly PackagedLesson[]} lessons
 * @param {string} location A lesson's name and a step's id, as last reported.
 */
function openAt(lessons, location) {
  const [name, step = ""] = location.split("/");
  let query = "learn";
  if (lessons.some((lesson) => lesson.name === name))
    query = String(new URLSearchParams({ lesson: name, step }));
  else if (lessons.length === 1) query = String(new URLSearchParams({ lesson: lessons[0].name }));
  history.replaceState(history.state, "", `?${query}`);
  // What this frame last showed may have been another student's.
  storage.keepInTab("lesson", null);
  storage.keepInTab("scene", null);
}

/**
 * Puts the student's work in place, and resolves to what must follow the page's own start.
 * @param {readonly PackagedLesson[]} lessons
 * @param {PageConfig} config
 */
export async function preparePackage(lessons, config) {
  const system = connect();
  openAt(lessons, system?.read("cmi.core.lesson_location") ?? "");
  if (!system) return () => warn(NO_SYSTEM);

  /** @type {Student} */
  const student = {
    id: system.read("cmi.core.student_id").slice(0, LONGEST_ID),
    name: system.read("cmi.core.student_name"),
  };
  enrol(student);
  const shelves = lessons.map(({ name, title }) => {
    const scope = config.shipped.includes(name) ? name : "";
    return { title, shelf: { scope, student, isPreview: false } };
  });

  let remark = system.read("cmi.core.credit") === "no-credit" ? NO_CREDIT : "";
  const kept = await fromRecord(system.read("cmi.suspend_data")).catch(() => {
    remark = UNREADABLE;
    return fromRecord("");
  });
  shelves.forEach(({ shelf, title }, place) => restore(shelf, title, kept.answers[place] ?? []));
  const progress = { ...storage.read("localStorage", progressKey()), ...kept.progress };
  storage.write("localStorage", progressKey(), progress);

  const tasks = lessons.reduce((sum, lesson) => sum + lesson.tasks, 0);
  const works = () => shelves.map(({ shelf, title }) => worksOn(shelf).find((work) => work.title === title));
  return () => startReporting({ system, lessons, tasks, works, remark });
}

/**
 * @param {Shelf} shelf
 * @param {string} title
 * @param {readonly Attempt[]} fromSystem
 */
function restore(shelf, title, fromSystem) {
  if (!fromSystem.length) return;
  const here = worksOn(shelf).find((work) => work.title === title);
  const answers = merged(fromSystem, triedIn(here));
  // Python sorts them out as the lesson opens, since the package may have been mended.
  const work = { key: "", title, tasks: [], revision: "", answers, set_aside: [] };
  putOn(shelf, [work, ...worksOn(shelf).filter((other) => other.title !== title)]);
}

/** @param {string} text */
function warn(text) {
  if (!warning.isConnected) byId("messages").append(warning);
  setText(warning, text);
}

/**
 * @param {object} parts
 * @param {NonNullable<ReturnType<typeof connect>>} parts.system
 * @param {readonly PackagedLesson[]} parts.lessons
 * @param {number} parts.tasks How many there are in all.
 * @param {() => (Work | undefined)[]} parts.works One for each lesson.
 * @param {string} parts.remark To be shown while nothing is worse.
 */
function startReporting({ system, lessons, tasks, works, remark }) {
  let saved = "";
  let timer = 0;
  let saving = Promise.resolve();
  let hasReachedEnd = system.read("cmi.core.lesson_status") === "completed";
  let location = "";

  function attempts() {
    return works().flatMap((work) => work?.answers ?? []);
  }

  function marks() {
    return Math.min(attempts().filter(hasMark).length, tasks);
  }

  /** Not before nothing is left to gain, since some systems then take no more answers. */
  function isComplete() {
    const settled = attempts().filter((attempt) => hasMark(attempt) || attempt.gave_up);
    return tasks ? settled.length >= tasks : hasReachedEnd;
  }

  async function save() {
    const answers = Object.fromEntries(works().map(triedIn).entries());
    const score = {
      "cmi.core.score.min": "0",
      "cmi.core.score.max": "100",
      "cmi.core.score.raw": String(Math.round((10000 * marks()) / tasks) / 100),
    };
    const values = {
      ...(tasks ? score : {}),
      "cmi.core.lesson_status": isComplete() ? "completed" : "incomplete",
      "cmi.core.lesson_location": location,
      "cmi.suspend_data": await toRecord({
        answers,
        progress: storage.read("localStorage", progressKey()) ?? {},
      }),
    };
    if (JSON.stringify(values) === saved) return;
    const isSaved = system.save(values);
    saved = isSaved ? JSON.stringify(values) : "";
    document.body.classList.toggle("unsaved", !isSaved);
    warn(isSaved ? remark : UNSAVED);
    if (!isSaved) saveAfter(RETRY_MS);
  }

  /** @param {number} pause */
  function saveAfter(pause) {
    clearTimeout(timer);
    timer = setTimeout(() => (saving = saving.then(save)), pause);
  }

  function notePlace() {
    location = "";
    if (walk && lessons.some(({ name }) => name === walk?.name)) {
      location = `${walk.name}/${stepOf(walk).id}`.slice(0, 255);
      hasReachedEnd ||= stepAfter(walk.lesson.steps, walk.index) < 0;
    }
    saveAfter(0);
  }

  function tellScore() {
    if (!tasks) return;
    const where = saved ? "is in the course system" : "has not reached the course system yet";
    tellIn("steps", `Your score, ${marks()} of ${tasks}, ${where}.`);
  }

  document.body.classList.add("enrolled");
  warn(remark);
  on("walked", notePlace);
  on("worked", (isChecked) => saveAfter(isChecked ? 0 : PAUSE_MS));
  onOpening("steps", tellScore);
  addEventListener("pagehide", system.finish);
}
