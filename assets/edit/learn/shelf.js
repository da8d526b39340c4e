// Where students' work is kept in this browser. Two sites on one host keep theirs apart.
/** @import { Work } from "#wire" */
import * as storage from "#edit/base/storage.js";

/**
 * @typedef {{ id: string, name: string }} Student
 *
 * One student's work on a shipped lesson, whose name is the `scope`, or on all other sets.
 * @typedef {object} Shelf
 * @property {string} scope
 * @property {Student} student
 * @property {boolean} isPreview Its work is forgotten with the page.
 */

/**
 * A preview's work, and what the browser has refused to keep.
 * @type {Map<string, Work[]>}
 */
const unstored = new Map();

/**
 * The student whom a course system has named. Nobody else works on this page.
 * @type {Student | null}
 */
export let enrolled = null;

/** @param {Student} student */
export function enrol(student) {
  enrolled = student;
}

/** Where the progress through the course is kept. */
export function progressKey() {
  return enrolled ? `${onThisSite("course")} ${ownerOf(enrolled)}` : "course";
}

/** @param {string} name */
function onThisSite(name) {
  return `${name} ${location.pathname.replace(/index\.html$/, "")}`;
}

/** @param {string} text Letter case and stray spaces do not make another student. */
export function plain(text) {
  return text.normalize("NFKC").toUpperCase().toLowerCase().replace(/\s+/g, " ").trim();
}

/** @param {Student} student One with no id goes by their name. */
export function ownerOf({ id, name }) {
  return id ? `id ${plain(id)}` : `name ${plain(name)}`;
}

/** @param {Student} student */
export function nameAndId({ id, name }) {
  return name && id ? `${name} (${id})` : name || id;
}

/** @param {Shelf} shelf */
function keyOf({ scope, student, isPreview }) {
  return `${onThisSite(isPreview ? "preview" : "answers")} ${scope} ${ownerOf(student)}`;
}

/**
 * It is read afresh each time, since another tab may have added to it.
 * @param {Shelf} shelf
 * @returns {Work[]}
 */
export function worksOn(shelf) {
  return unstored.get(keyOf(shelf)) ?? storage.read("localStorage", keyOf(shelf)) ?? [];
}

/**
 * @param {Shelf} shelf
 * @param {Work[]} works
 */
export function putOn(shelf, works) {
  const isStored = !shelf.isPreview && storage.write("localStorage", keyOf(shelf), works);
  if (isStored) unstored.delete(keyOf(shelf));
  else unstored.set(keyOf(shelf), works);
}

/** @param {Shelf} shelf */
export function isUnstored(shelf) {
  return !shelf.isPreview && unstored.has(keyOf(shelf));
}

/**
 * What an older playground kept for this id, by each set's fingerprint. It is left where it is.
 * @param {string} id
 */
export function olderAnswers(id) {
  /** @type {Record<string, unknown>} */
  const answers = {};
  for (const key of storage.keys("localStorage")) {
    const [, fingerprint, student] = /^work (\w{16}) (.*)$/.exec(key) ?? [];
    if (fingerprint && plain(student) === plain(id)) answers[fingerprint] = storage.read("localStorage", key);
  }
  return answers;
}

/**
 * With the name that they gave last time.
 * @param {string} id
 * @returns {Student}
 */
export function studentWith(id) {
  if (!id.trim()) return { id: "", name: "" };
  const older = storage.read("localStorage", `name ${plain(id)}`);
  const name = storage.read("localStorage", `${onThisSite("name")} ${plain(id)}`) ?? older ?? "";
  return { id: id.trim(), name };
}

/**
 * Whoever last worked here. A tab keeps its own student, and has not met one that another has named.
 * @param {string} scope
 * @param {string} fingerprint An older playground kept an id for each set.
 * @returns {{ student: Student, isMet: boolean }}
 */
export function lastStudent(scope, fingerprint) {
  const key = `${onThisSite("student")} ${scope}`;
  const ofThisTab = storage.read("sessionStorage", key);
  const student = ofThisTab ?? storage.read("localStorage", key);
  if (student) return { student, isMet: Boolean(ofThisTab) };
  const id = storage.read("localStorage", `id ${fingerprint}`) ?? "";
  return { student: studentWith(id), isMet: false };
}

/** @param {Shelf} shelf */
export function rememberStudent({ scope, student, isPreview }) {
  if (isPreview || enrolled) return;
  const key = `${onThisSite("student")} ${scope}`;
  storage.write("sessionStorage", key, student);
  storage.write("localStorage", key, student);
  if (student.id) storage.write("localStorage", `${onThisSite("name")} ${plain(student.id)}`, student.name);
}
