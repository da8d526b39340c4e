// Every operation of playground/_engine/operations.py. The rest of the page knows no other way to Python.
/** @import { ExportRequest, Linked, LinkRequest, Marked, MarkRequest, Opened, OpenLesson, Reading } from "#wire" */
/** @import { RenderRequest, Reply, Resumed, Samples, SamplesRequest, Scene } from "#wire" */
/** @import { TableWanted, Ticketed, WorkRequest } from "#wire" */
import { isOwnTable } from "#edit/base/kept-tables.js";

/**
 * An object for an operation that takes JSON, text or a file for any other, and null for a GET.
 * @typedef {RenderRequest | LinkRequest | MarkRequest | SamplesRequest | ExportRequest | string | Blob | null} Body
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

const TABLE_WANTED = JSON.stringify(/** @satisfies {TableWanted} */ ({ missing_table: true }));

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

/**
 * @param {Scene} scene
 * @returns {Scene}
 */
export function withTableNamed(scene) {
  if (!isOwnTable(scene.table)) return scene;
  return { ...scene, table: { digest: scene.table.digest } };
}

/** @param {Answer} answer It may be a file, of any size. */
async function wantsTable({ chunks }) {
  const size = chunks.reduce((sum, chunk) => sum + chunk.length, 0);
  return size === TABLE_WANTED.length && (await new Blob(chunks).text()) === TABLE_WANTED;
}

/**
 * Names the scene's table, and sends it only to a process that asks. It then goes with the
 * request itself, since the next may reach another process.
 * @template {Body} Request
 * @param {string} path
 * @param {Request} request
 * @param {(request: Request) => Promise<Answer>} send
 */
async function sparingTable(path, request, send) {
  const scene = /** @type {{ scene?: Scene | null } | null} */ (request)?.scene;
  if (!scene || !isOwnTable(scene.table)) return send(request);
  const answer = await send(Object.assign({}, request, { scene: withTableNamed(scene) }));
  if (await wantsTable(answer)) return transport.call(path, request, { table: "whole" });
  return answer;
}

/** @type {Transport["call"]} */
function call(path, body, options) {
  return sparingTable(path, body, (spared) => transport.call(path, spared, options));
}

/** @param {Parameters<Transport["call"]>} request */
async function accepted(...request) {
  const answer = await call(...request);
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
  commit: async (request) => parsed(await sparingTable("render", request, transport.commit)),
  /** @type {(request: RenderRequest) => Promise<Reply>} */
  render: async (request) => parsed(await call("render", request)),
  /** @type {(content: Blob, options: Record<string, string>) => Promise<Opened>} */
  open: (content, options) => data("open", content, options),
  /** @type {(request: LinkRequest) => Promise<Linked>} */
  link: (request) => data("link", request),
  /** @type {(kind: string, request: ExportRequest) => Promise<Blob>} */
  export: (kind, request) => file(`export/${kind}`, request),
  /** @type {(text: string) => Promise<OpenLesson>} */
  lesson: (text) => data("lesson", text),
  /** @type {(name: string) => Promise<OpenLesson>} */
  shippedLesson: (name) => data(`lesson/${encodeURIComponent(name)}`, null),
  /** @type {(request: WorkRequest) => Promise<Resumed>} */
  work: (request) => data("work", JSON.stringify(request)),
  /** @type {(text: string) => Promise<Reading>} */
  typed: (text) => data("typed", text),
  /** @type {(request: SamplesRequest) => Promise<Samples>} */
  variants: (request) => data("variants", request),
  /** @type {(request: MarkRequest) => Promise<Marked>} */
  mark: (request) => data("mark", request),
  /** @type {(fragment: string) => Promise<OpenLesson>} */
  linkedLesson: (fragment) => data("lesson/from-link", fragment),
  /** @type {(text: string, options?: { base: string }) => Promise<Linked>} */
  lessonLink: (text, options) => data("lesson/link", text, options),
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
