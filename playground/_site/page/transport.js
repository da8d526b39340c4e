// The transport to Python in the browser. One interpreter answers edits, and a second does whatever
// takes long, so that a run or an export never holds up a drag.
/** @import { SiteConfig } from "#wire" */
/** @import { Body, Transport } from "#edit/state/python.js" */
import { config } from "#edit/base/config.js";
import { messages } from "#edit/base/messages.js";
import { Refusal } from "#edit/state/python.js";
import { reasonOf, sleep } from "#show/values.js";
import { download, fetchFile } from "#site/downloads.js";
import { createInterpreter } from "#site/interpreter.js";
import { answerOf, createPrepared } from "#site/prepared.js";
import { createRuntime } from "#site/runtime.js";

const QUICK_PATIENCE_MS = 15000;
const SLOW_PATIENCE_MS = 120000;
const FIRST_RETRY_MS = 1500;
const LONGEST_RETRY_MS = 12000;
const STILL_TRYING = "Your points are kept, and the page keeps trying.";
const NO_RUNTIME = `Python could not be downloaded. ${STILL_TRYING} If you are online, reload.`;
const NO_FILE = "A part of this site could not be downloaded. Try again, or reload: your points are kept.";

/** @returns {never} */
function refuseForLackOfFile() {
  throw new Refusal(NO_FILE);
}

/**
 * @param {string} path
 * @param {Body} body
 * @param {Record<string, string>} options
 * @returns {ToPython}
 */
function request(path, body, options) {
  const isRaw = typeof body === "string" || body instanceof Blob;
  return { kind: "call", path, body: isRaw ? body : JSON.stringify(body), options };
}

/** @param {Body} body */
function asksForRun(body) {
  return body instanceof Object && "detail" in body && body.detail === "run";
}

/**
 * @param {SiteConfig} site
 * @param {() => void} onLive Called when Python has started.
 * @returns {Transport}
 */
export function createTransport(site, onLive) {
  const prepared = createPrepared(site.prepared);
  const runtime = createRuntime(site.runtime);
  const quick = createInterpreter({ address: site.worker, patience: QUICK_PATIENCE_MS });
  const slow = createInterpreter({ address: site.worker, patience: SLOW_PATIENCE_MS });
  /** @type {Promise<void> | null} */
  let starting = null;
  /** @type {Promise<unknown>} */
  let slowWork = Promise.resolve();
  let runsAsked = 0;

  /** Resolves to what went wrong, if anything. */
  async function tryToStart() {
    runtime.showProgress();
    const parts = await runtime.parts().catch(() => null);
    if (!parts) return NO_RUNTIME;
    try {
      await quick.start(parts);
      return "";
    } catch (error) {
      return `Python could not start in this browser: ${reasonOf(error).slice(0, 160)} ${STILL_TRYING}`;
    }
  }

  async function keepTrying() {
    for (let pause = FIRST_RETRY_MS; !quick.isReady(); pause = Math.min(2 * pause, LONGEST_RETRY_MS)) {
      const trouble = await tryToStart();
      messages.trouble(trouble);
      if (trouble) await sleep(pause);
    }
    messages.progress("");
    onLive();
  }

  function live() {
    if (!starting && !quick.isReady()) starting = keepTrying().finally(() => (starting = null));
    return starting;
  }

  async function startSlow() {
    await live();
    await slow.start(await runtime.parts());
  }

  async function fetchExtras() {
    const files = Promise.all([download(site.extras), fetchFile(config.plotly)]);
    const [bundle, plotly] = await files.catch(refuseForLackOfFile);
    return { bundle, plotly };
  }

  /**
   * @param {ToPython} message
   * @param {boolean} isRun Of the runs that are waiting, only the newest is wanted.
   */
  function askSlow(message, isRun) {
    const turn = isRun ? ++runsAsked : 0;
    const answer = slowWork.then(async () => {
      await startSlow();
      if (isRun && turn !== runsAsked) throw new Error("A newer run has been asked for.");
      if (!isRun) await slow.addExtras(fetchExtras);
      return slow.send(message);
    });
    slowWork = answer.catch(() => {});
    return answer;
  }

  /** @param {ToPython} message */
  async function askQuick(message) {
    await live();
    const answer = await quick.send(message);
    // Someone is at work, and will want a run. If this fails, so will that, with a message.
    if (!slow.isReady()) startSlow().catch(() => {});
    return answer;
  }

  /** @param {string} path */
  async function lesson(path) {
    const name = decodeURIComponent(path.slice("lesson/".length));
    const answer = await prepared(`lesson/${name.toLowerCase()}`, null).catch(refuseForLackOfFile);
    const error = `There is no lesson "${name.slice(0, 40)}". The lessons are ${site.lessons.join(", ")}.`;
    return answer ?? answerOf({ error }, true);
  }

  /** @type {Transport["call"]} */
  async function call(path, body, options = {}) {
    // Every GET is for a lesson, and a site's lessons are files.
    if (body === null) return lesson(path);
    const early = quick.isReady() ? null : await prepared(path, body).catch(() => null);
    if (early) {
      // Only now, so that the first picture has the network to itself.
      live();
      return early;
    }
    const message = request(path, body, options);
    const isRun = asksForRun(body);
    return isRun || site.slow.includes(path) ? askSlow(message, isRun) : askQuick(message);
  }

  return { name: "Python", call, commit: (body) => call("render", body) };
}
