// Keeps the view up with the scene: one request in flight, or two in a drag, and the newest scene waits its turn.
/** @import { RenderRequest, Reply, Scene, Staging, View } from "#wire" */
/** @import { Store } from "#edit/state/store.js" */

/**
 * What the view on show was made from.
 * @typedef {{ scene: Scene, opening: number, staging: Staging | null, live: boolean }} Shown
 *
 * @typedef {object} Viewer
 * @property {View | null} view
 * @property {boolean} dragging
 * @property {(view: View) => void} setView
 * @property {(view: View) => void} setRun
 * @property {() => void} redraw
 *
 * @typedef {object} Python Each request rejects when there is no answer.
 * @property {string} name
 * @property {(request: RenderRequest) => Promise<Reply>} commit For a finished change.
 * @property {(request: RenderRequest) => Promise<Reply>} render For a drag, or the rest of a run.
 *
 * @typedef {object} Messages
 * @property {(text: string) => void} notice
 * @property {(text: string) => void} trouble
 * @property {(text: string) => void} working
 * @property {<Result>(work: Promise<Result>) => Promise<Result>} waitFor
 */

const RETRY_MS = 1500;
// Someone who is still editing has no use for the whole run.
const RUN_AFTER_MS = 700;
// A busy server is given longer, this many times its last wait, since a run costs many edits.
const PATIENCE = 10;
// A scene that has just been opened is likely to be played, but its first frame is painted first.
const OPENED_RUN_AFTER_MS = 60;
// Where replies keep up with the display, a second request would only compete with the first.
const DISPLAY_FRAME_MS = 17;
const NEEDS_NO_RENDER = new Set(["step", "camera"]);
const NO_ANSWER = "failed or is not answering. Your points are kept, and the page keeps trying.";

/**
 * A scene's fields are never changed in place, so one that is the same object is the same.
 * @param {Scene} scene
 * @param {Scene} other
 */
function drawsTheSame(scene, other) {
  const others = new Map(Object.entries(other));
  return Object.entries(scene).every(
    ([name, value]) => NEEDS_NO_RENDER.has(name) || value === others.get(name),
  );
}

/** @param {{ store: Store, viewer: Viewer, python: Python, messages: Messages }} parts */
export function createSync({ store, viewer, python, messages }) {
  /** @type {Shown | null} */
  let shown = null;
  /** @type {{ scene: Scene | null, live: boolean, number: number }} */
  let lastSent = { scene: null, live: false, number: 0 };
  let lastAnswered = 0;
  /** @type {Set<Promise<void>>} */
  const inFlight = new Set();
  /** @type {{ shown: Shown, reply: Promise<Reply | null> } | null} */
  let runInFlight = null;
  let runIsDue = false;
  let errands = 0;
  let lastWait = 0;
  let quickestInDrag = Infinity;
  let timer = 0;

  function hasRun() {
    return viewer.view !== null && Object.keys(viewer.view.frames).length === viewer.view.length;
  }

  function isOutdated() {
    const { scene, opening, staging } = store.settled;
    if (store.nextAction) return true;
    if (!scene) return false;
    if (!shown || shown.opening !== opening || shown.staging !== staging) return true;
    const isPartial = shown.live || Boolean(viewer.view?.progress);
    return !drawsTheSame(scene, shown.scene) || (isPartial && !viewer.dragging);
  }

  async function exchange() {
    const { settled, nextAction: action } = store;
    const live = viewer.dragging;
    const isNew = settled.opening !== shown?.opening || settled.staging !== shown.staging;
    const opens = action ? action.options.run : isNew;
    /** @type {RenderRequest} */
    const request = { scene: settled.scene, action: action?.make(settled), detail: live ? "live" : "still" };
    if (settled.staging) request.stage = settled.staging;
    if (action) action.sent = true;
    const number = lastSent.number + 1;
    lastSent = { scene: settled.scene, live, number };
    const sentAt = performance.now();
    const reply = await messages.waitFor(live ? python.render(request) : python.commit(request));
    if (number < lastAnswered) return;
    lastAnswered = number;
    lastWait = performance.now() - sentAt;
    quickestInDrag = live ? Math.min(quickestInDrag, lastWait) : Infinity;
    if ("failed" in reply && !action) throw new Error("The scene could not be drawn.");
    messages.trouble("");
    if ("view" in reply) {
      const scene = /** @type {Scene} */ ({ ...settled.scene, ...reply.patch });
      shown = { scene, opening: settled.opening, staging: settled.staging, live };
      viewer.setView(reply.view);
      messages.working(live ? "" : (reply.view.progress ?? ""));
      runIsDue = Boolean(opens) && !live && !hasRun();
      if (action) store.finishAction(reply.patch);
      return;
    }
    if (action) store.finishAction(null);
    const leavesNothingToDraw = !action || !store.scene;
    if (leavesNothingToDraw && !store.nextAction) recover();
    messages.notice(
      "error" in reply ? reply.error : `${python.name} failed to do that. Your points are kept.`,
    );
  }

  /** Goes back to the last scene that was drawn, or to the opening one. */
  function recover() {
    if (shown) {
      const { scene, opening, staging } = shown;
      store.edit(() => scene, { passing: true, untouched: false, opening });
      store.setStaging(staging);
    } else {
      store.update((state) => ({ ...state, scene: null, staging: null }));
      openDefault();
    }
  }

  function openDefault() {
    store.act(() => ({ do: "open" }), { run: true, untouched: true });
  }

  /** In a slow drag the next scene sets off before the last is back. Actions go strictly in turn. */
  function mayOverlap() {
    const { scene } = store.settled;
    if (inFlight.size > 1 || !viewer.dragging || store.nextAction || !lastSent.live) return false;
    if (quickestInDrag < DISPLAY_FRAME_MS) return false;
    return Boolean(scene && lastSent.scene && !drawsTheSame(scene, lastSent.scene));
  }

  /** Sends a request if one is due. Call it after anything that may have made one due. */
  function nudge() {
    if (inFlight.size && !mayOverlap()) return;
    clearTimeout(timer);
    if (inFlight.size || isOutdated()) send();
    else if (runIsDue) timer = setTimeout(fetchDueRun, OPENED_RUN_AFTER_MS);
    else if (shown && !shown.live && !hasRun()) {
      timer = setTimeout(fetchRun, Math.max(RUN_AFTER_MS, PATIENCE * lastWait));
    }
  }

  function send() {
    const answered = () => {
      inFlight.delete(flight);
      nudge();
    };
    const failed = () => {
      inFlight.delete(flight);
      messages.trouble(`${python.name} ${NO_ANSWER}`);
      clearTimeout(timer);
      timer = setTimeout(nudge, RETRY_MS);
    };
    const flight = exchange().then(answered, failed);
    inFlight.add(flight);
  }

  /** @returns {Promise<"loaded" | "overtaken" | "failed">} */
  async function fetchRun() {
    while (inFlight.size) await Promise.all(inFlight);
    if (!shown || isOutdated()) return "overtaken";
    if (hasRun()) return "loaded";
    const wanted = shown;
    if (runInFlight?.shown !== wanted) {
      /** @type {RenderRequest} */
      const request = { scene: wanted.scene, detail: "run", stage: wanted.staging ?? undefined };
      const reply = python.render(request).catch(() => null);
      runInFlight = { shown: wanted, reply };
    }
    const reply = await runInFlight.reply;
    if (shown !== wanted || isOutdated()) return "overtaken";
    if (hasRun()) return "loaded";
    runInFlight = null;
    if (!reply || !("view" in reply)) return "failed";
    viewer.setRun(reply.view);
    return "loaded";
  }

  async function fetchDueRun() {
    const wanted = shown;
    await fetchRun();
    if (shown !== wanted) return;
    runIsDue = false;
    viewer.redraw();
  }

  /** For the player. Resolves to whether every frame of the view is here. */
  async function loadRun() {
    if (!isOutdated() && hasRun()) return true;
    const outcome = await during(fetchRun());
    if (outcome === "failed") messages.notice(`${python.name} failed to send the run. Try again.`);
    return outcome === "loaded";
  }

  /**
   * The plane counts as busy until `work`, which may replace the scene, is done.
   * @template Result
   * @param {Promise<Result>} work
   */
  async function during(work) {
    errands++;
    viewer.redraw();
    try {
      return await messages.waitFor(work);
    } finally {
      errands--;
      viewer.redraw();
    }
  }

  function waiting() {
    return errands > 0 || runIsDue || isOutdated();
  }

  /** The scene that the view was made from. */
  function shownScene() {
    return shown?.scene ?? null;
  }

  return { shownScene, nudge, openDefault, during, waiting, loadRun };
}
