// Every operation of playground/_engine/operations.py. The rest of the page knows no other way to Python.
/** @import { ExportRequest, Lesson, Linked, LinkRequest, Marked, MarkRequest, Opened, RenderRequest, Reply, Ticketed } from "#wire" */

/**
 * An object for an operation that takes JSON, text or a file for any other, and null for a GET.
 * @typedef {RenderRequest | LinkRequest | MarkRequest | ExportRequest | string | Blob | null} Body
 *
 * @typedef {object} Answer
 * @property {boolean} refused Then the bytes are JSON, with the reason as `error`.
 * @property {Uint8Array<ArrayBuffer>[]} chunks
 *
 * What carries requests to the engine. Each rejects when there is no answer.
 * @typedef {object} Transport
 * @property {string} name What a message calls the other end, at the start of a sentence.
 * @property {(path: string, body: Body, options?: Record<string, string>) => Promise<Answer>} call
 * @property {(request: RenderRequest) => Promise<Answer>} commit
 * @property {(reply: Ticketed | undefined) => void} [receive] For the Dash callback's replies.
 */

/** Python has said why not, in words for the user. */
export class Refusal extends Error {}

/** @type {Transport} */
let transport;

/** @param {Transport} given */
export function reachPythonBy(given) {
  transport = given;
}

/** @param {Answer} answer */
function parsed({ chunks }) {
  const decoder = new TextDecoder();
  return JSON.parse(chunks.map((chunk) => decoder.decode(chunk, { stream: true })).join(""));
}

/** @param {Parameters<Transport["call"]>} request */
async function accepted(...request) {
  const answer = await transport.call(...request);
  if (answer.refused) throw new Refusal(parsed(answer).error);
  return answer;
}

/** @param {Parameters<Transport["call"]>} request */
async function data(...request) {
  return parsed(await accepted(...request));
}

/** @param {Parameters<Transport["call"]>} request */
async function file(...request) {
  const { chunks } = await accepted(...request);
  return new Blob(chunks, { type: "application/octet-stream" });
}

/** `commit` and `render` give a refusal as their reply. The others reject with a `Refusal`. */
export const python = {
  get name() {
    return transport.name;
  },
  /** @type {(request: RenderRequest) => Promise<Reply>} */
  commit: async (request) => parsed(await transport.commit(request)),
  /** @type {(request: RenderRequest) => Promise<Reply>} */
  render: async (request) => parsed(await transport.call("render", request)),
  /** @type {(content: Blob, options: Record<string, string>) => Promise<Opened>} */
  open: (content, options) => data("open", content, options),
  /** @type {(request: LinkRequest) => Promise<Linked>} */
  link: (request) => data("link", request),
  /** @type {(kind: string, request: ExportRequest) => Promise<Blob>} */
  export: (kind, request) => file(`export/${kind}`, request),
  /** @type {(text: string) => Promise<Lesson>} */
  lesson: (text) => data("lesson", text),
  /** @type {(name: string) => Promise<Lesson>} */
  shippedLesson: (name) => data(`lesson/${encodeURIComponent(name)}`, null),
  /** @type {(text: string, student: string) => Promise<Lesson>} */
  studentsLesson: (text, student) => data("lesson/for-student", text, { student }),
  /** @type {(request: MarkRequest) => Promise<Marked>} */
  mark: (request) => data("mark", request),
  /** @type {(fragment: string) => Promise<Lesson>} */
  linkedLesson: (fragment) => data("lesson/from-link", fragment),
  /** @type {(text: string) => Promise<Linked>} */
  lessonLink: (text) => data("lesson/link", text),
  /** @type {(text: string) => Promise<Blob>} */
  lessonPage: (text) => file("lesson/export", text),
};

/**
 * @param {unknown} error
 * @param {string} otherwise What to say if it is no refusal.
 */
export function explain(
  error,
  otherwise = `${python.name} failed or is not answering. Your points are kept; try again.`,
) {
  return error instanceof Refusal ? error.message : otherwise;
}
