// One Python in a worker. One that dies or falls silent is replaced at the next request.
/** @import { Answer } from "#edit/state/python.js" */

/**
 * @typedef {object} Running
 * @property {Worker} worker
 * @property {{ resolve: (answer: Answer) => void, reject: (error: Error) => void }[]} waiting
 * @property {Promise<unknown>} started
 * @property {boolean} hasExtras
 */

const START_PATIENCE_MS = 60000;

/**
 * @param {object} setting
 * @param {string} setting.address That of the worker's script.
 * @param {number} setting.patience For one answer, in ms. A worker that is killed says nothing.
 */
export function createInterpreter({ address, patience }) {
  /** @type {Running | null} */
  let running = null;
  let isReady = false;
  let timer = 0;

  /** @param {string} reason */
  function stop(reason) {
    clearTimeout(timer);
    running?.worker.terminate();
    for (const { reject } of running?.waiting ?? []) reject(new Error(reason));
    running = null;
    isReady = false;
  }

  function giveUp() {
    // It may only have been slow, and the same request is likely to come again.
    patience *= 2;
    stop("Python did not answer.");
  }

  function watch() {
    clearTimeout(timer);
    if (running?.waiting.length) timer = setTimeout(giveUp, patience + (isReady ? 0 : START_PATIENCE_MS));
  }

  /** @param {MessageEvent<FromPython>} event A worker answers in the order that it was asked. */
  function receive({ data }) {
    if (data.kind === "died") return stop(data.reason);
    const asked = running?.waiting.shift();
    isReady = true;
    watch();
    if (data.kind === "failed") asked?.reject(new Error(data.reason));
    else asked?.resolve({ refused: data.refused, chunks: [data.bytes] });
  }

  /**
   * @param {ToPython} message
   * @returns {Promise<Answer>}
   */
  function send(message) {
    return new Promise((resolve, reject) => {
      if (!running) return reject(new Error("Python has stopped."));
      running.waiting.push({ resolve, reject });
      running.worker.postMessage(message);
      if (running.waiting.length === 1) watch();
    });
  }

  /** @param {Record<string, Blob>} runtime */
  function start(runtime) {
    if (running) return running.started;
    const worker = new Worker(address, { type: "module" });
    worker.addEventListener("message", receive);
    worker.addEventListener("error", (event) => stop(event.message ?? "Its script could not be loaded."));
    running = { worker, waiting: [], started: Promise.resolve(), hasExtras: false };
    running.started = send({ kind: "start", runtime });
    return running.started;
  }

  /** @param {() => Promise<{ bundle: Blob, plotly: Blob }>} fetchExtras */
  async function addExtras(fetchExtras) {
    const extended = running;
    if (!extended || extended.hasExtras) return;
    await send({ kind: "extras", ...(await fetchExtras()) });
    extended.hasExtras = true;
  }

  return { start, addExtras, send, isReady: () => isReady };
}
