// Whose work this is, changing that, and handing it in.
/** @import { Attempt } from "#wire" */
/** @import { Student } from "#edit/learn/shelf.js" */
/** @import { Walk } from "#edit/learn/walk.js" */
/** @import { Sitting } from "#edit/learn/work.js" */
import { closeDialogs, onOpening, openDialog, tellIn } from "#edit/base/dialogs.js";
import { download, fileName } from "#edit/base/download.js";
import { enterLesson, showScene, walk } from "#edit/learn/lesson.js";
import {
  enrolled,
  isUnstored,
  nameAndId,
  ownerOf,
  plain,
  rememberStudent,
  studentWith,
} from "#edit/learn/shelf.js";
import { listSteps } from "#edit/learn/steps.js";
import { stepOf } from "#edit/learn/walk.js";
import {
  attemptAt,
  clearAnswers,
  forgetWork,
  hasMark,
  takeUpWork,
  wasTried,
  workOf,
} from "#edit/learn/work.js";
import { sync } from "#edit/state/model.js";
import { addCommands } from "#show/commands.js";
import { button, byId, element, setText } from "#show/dom.js";
import { on } from "#show/events.js";
import { count } from "#show/values.js";

const HAND_IN_VERSION = 2;
const UNSTORED = "This browser cannot keep your answers. Hand in before you leave the page.";

const idBox = element("input", { id: "student-id", class: "form-control", maxlength: 40 });
const nameBox = element("input", { id: "student-name", class: "form-control", maxlength: 80 });
const bringer = button({ name: "bring-answers", hidden: "" });
const whose = element("span");
const changer = element("u");
/** It is in view on every screen of a set. */
export const studentButton = button({ name: "student", class: "btn whose", hidden: "" }, whose, changer);

/**
 * The work that was open before the id was changed, in case that was to mend a slip.
 * @type {Sitting | null}
 */
let leftBehind = null;
let boxesAreFor = "";

function typedStudent() {
  return { id: idBox.value.trim(), name: nameBox.value.trim() };
}

/** @param {Sitting} sitting */
function triedIn(sitting) {
  return workOf(sitting).answers.filter(wasTried);
}

/**
 * @param {Walk} from
 * @param {Student} student
 * @param {Sitting | null} carriedFrom Its answers go to this student.
 * @returns {Promise<Walk | null>} Null if Python could not give their numbers.
 */
async function become(from, student, carriedFrom) {
  await enterLesson(from.written ?? from.lesson, {
    name: from.name,
    step: stepOf(from).id,
    student,
    isPreview: from.desk.isPreview,
    carried: carriedFrom ? triedIn(carriedFrom) : [],
  });
  if (walk === from) return null;
  // Anyone else's work is only copied, in case this was not their slip after all.
  if (carriedFrom && !nameAndId(carriedFrom.desk.student)) forgetWork(carriedFrom);
  return walk;
}

/** @param {Walk} from */
async function useId(from) {
  const before = from.desk.student;
  const student = typedStudent();
  if (ownerOf(student) === ownerOf(before)) return closeDialogs();
  // The name in the box is the last student's, unless it has been typed since.
  if (before.id && student.name === before.name) student.name = studentWith(student.id).name;
  const isOnlyNamed = !student.id && !nameAndId(before);
  const tried = triedIn(from).length;
  const now = await become(from, student, isOnlyNamed ? from : null);
  if (!now || isOnlyNamed || !tried || now.desk.isPreview || triedIn(now).length) return;
  openDialog("steps");
  leftBehind = from;
  bringer.hidden = false;
  setText(bringer, "Those were mine: bring them along");
  const owner = nameAndId(before) ? `under ${nameAndId(before)}` : "with no id";
  tellIn("steps", `This is a fresh start. The ${count(tried, "answer")} given ${owner} stayed behind.`);
}

/**
 * Returns whether every answer could be kept.
 * @param {Walk} from
 * @param {Student} student
 * @param {Sitting} carriedFrom
 */
async function correctStudent(from, student, carriedFrom) {
  const now = await become(from, student, carriedFrom);
  if (!now) return false;
  openDialog("steps");
  const { length } = now.desk.changed;
  if (length) {
    const tasks = count(length, "task");
    tellIn(
      "steps",
      `This id has other numbers in ${tasks} that you had done. Answer those again, then hand in.`,
    );
  }
  return !length;
}

/**
 * Whatever has been typed but not checked is checked now, so that the total is the teacher's.
 * Returns whether Python could be asked.
 * @param {Walk} current
 */
async function checkAll(current) {
  try {
    const { desk } = await takeUpWork(current.written ?? current.lesson, current.desk, { checks_all: true });
    current.desk = desk;
    if (walk === current) showScene(current);
    return true;
  } catch {
    return false;
  }
}

/** @param {Attempt} attempt */
function withoutVerdict(attempt) {
  return { ...attempt, marked: undefined, shows_answer: undefined };
}

/** @param {Walk} current */
async function saveHandIn(current) {
  const isChecked = await checkAll(current);
  const { student } = current.desk;
  const { key, title, tasks, answers, set_aside } = workOf(current);
  const handIn = {
    version: HAND_IN_VERSION,
    student: current.lesson.student ?? "",
    name: student.name,
    lesson: current.name ?? "",
    key,
    title,
    tasks,
    saved: new Date().toISOString(),
    answers: answers.filter(wasTried).map(withoutVerdict),
    set_aside: set_aside.filter(wasTried).map(withoutVerdict),
  };
  const file = fileName(`hand-in ${handIn.student || student.name}`, "json");
  download(file, new Blob([JSON.stringify(handIn)], { type: "application/json" }));

  const attempts = current.lesson.steps.filter(({ task }) => task).map((step) => attemptAt(current, step));
  const tried = `${attempts.filter(wasTried).length} of ${count(attempts.length, "task")} tried`;
  const right = isChecked ? ` and ${attempts.filter(hasMark).length} right` : "";
  listSteps();
  tellIn("steps", `Saved ${file}, with ${tried}${right}. Send it to your teacher.`);
}

/** @param {Walk} from */
async function handIn(from) {
  const student = typedStudent();
  if (!nameAndId(student)) return tellIn("steps", "Give your name or your id first.");
  const isCorrected = ownerOf(student) !== ownerOf(from.desk.student);
  const before = from.desk.student;
  const isSomeoneElse = isCorrected && before.id && before.name && plain(before.name) !== plain(student.name);
  if (isSomeoneElse) return useId(from);
  if (isCorrected && !(await correctStudent(from, student, from))) return;
  if (walk) await saveHandIn(walk);
}

/** @param {Walk} current */
function startAgain(current) {
  const hasGivenUp = workOf(current).answers.some((attempt) => attempt.gave_up);
  const caveat = hasGivenUp ? " A task whose answer you have seen still gets no mark." : "";
  if (!confirm(`Clear your answers to this lesson, and start again?${caveat}`)) return;
  closeDialogs();
  clearAnswers(current);
  Object.assign(current, { index: 0, screen: 0, edited: {}, brought: {} });
  showScene(current);
}

/** With an id, a name is only a label, and is kept as it is typed. */
function noteName() {
  const { id, name } = typedStudent();
  if (!walk || !id || plain(id) !== plain(walk.desk.student.id)) return;
  walk.desk.student = { ...walk.desk.student, name };
  rememberStudent(walk.desk);
  showStudent();
}

function showStudent() {
  const isSetWork = document.body.classList.contains("homework");
  const who = walk?.lesson.tasks.length ? nameAndId(walk.desk.student) : "";
  studentButton.hidden = !who && !isSetWork;
  studentButton.classList.toggle("unnamed", !who);
  setText(whose, walk?.desk.isPreview ? `Preview as ${who}` : who || "No id yet");
  setText(changer, who ? "Change" : "Enter it");
  changer.hidden = Boolean(enrolled);
}

function showBoxes() {
  if (!walk) return;
  byId("hand-in").hidden = !walk.lesson.tasks.length;
  bringer.hidden = true;
  tellIn("steps", walk.lesson.tasks.length && isUnstored(walk.desk) ? UNSTORED : "");
  // A name that was typed and not yet used stays in its box.
  const { id, name } = walk.desk.student;
  idBox.value = id;
  if (name || boxesAreFor !== ownerOf(walk.desk.student)) nameBox.value = name;
  boxesAreFor = ownerOf(walk.desk.student);
}

/** @param {(current: Walk) => Promise<unknown>} command The page is busy meanwhile. */
function onWalk(command) {
  return () => walk && sync.during(command(walk));
}

export function startHandingIn() {
  const use = onWalk(useId);
  nameBox.addEventListener("input", noteName);
  for (const box of [idBox, nameBox]) box.addEventListener("keydown", ({ key }) => key === "Enter" && use());
  byId("hand-in").append(
    element("label", {}, "Your id, if any", idBox),
    element("label", {}, "Your name", nameBox),
    button({ name: "use-id" }, "Use this id"),
    button({ name: "hand-in", class: "btn btn-accent" }, "Hand in"),
    button({ name: "start-again" }, "Start again"),
  );
  byId("steps-message").after(bringer);
  addCommands({
    "handing-in": () => openDialog("steps"),
    student() {
      openDialog("steps");
      idBox.select();
    },
    "use-id": use,
    "bring-answers": onWalk(async (current) => {
      if (!leftBehind) return;
      const { id, name } = current.desk.student;
      await correctStudent(current, { id, name: name || leftBehind.desk.student.name }, leftBehind);
    }),
    "hand-in": onWalk(handIn),
    "start-again": () => walk && startAgain(walk),
  });
  onOpening("steps", showBoxes);
  on("walked", showStudent);
}
