// The scene and its history. Every edit joins one queue and is applied in order, so a click made
// while Python is still working on a preset lands on top of that preset and is not lost.
/** @import { Action, Patch, Point, Scene, Staging } from "#wire" */

/**
 * Edits that share a gesture are one undo step.
 * @typedef {symbol} Gesture
 *
 * @typedef {object} Snapshot
 * @property {Scene | null} scene
 * @property {boolean} untouched Whether the points are a lab's opening ones.
 * @property {number} opening Counts the whole scenes opened. Each is drawn anew, with its run.
 *
 * @typedef {object} History
 * @property {Record<string, Scene["knobs"]>} remembered Other labs' knobs.
 * @property {Record<string, Scene["camera"]>} cameras And their cameras.
 * @property {Snapshot[]} past
 * @property {Snapshot[]} future
 * @property {Gesture | null} gesture That of the latest undo step.
 *
 * Which parts are on show is no part of the scene, and Undo leaves it alone.
 * @typedef {Snapshot & History & { staging: Staging | null }} State
 *
 * @typedef {object} Options
 * @property {Gesture} [gesture]
 * @property {boolean} [passing] It is no undo step, and lets a run play on.
 * @property {boolean} [untouched]
 * @property {number} [opening]
 *
 * @typedef {object} ActionOptions
 * @property {boolean} [run] The whole run should follow the reply at once.
 * @property {boolean} [keepsUntouched] Any points that it brings are not an edit of the user's.
 *
 * @typedef {{ kind: "local", change: (state: State) => State, done?: (state: State) => void }} Local
 *
 * @typedef {object} Remote
 * @property {"action"} kind
 * @property {(state: State) => Action} make
 * @property {Options & ActionOptions} options
 * @property {boolean} sent
 *
 * @typedef {ReturnType<typeof createStore>} Store
 */

const MOST_UNDO = 200;
// The version of a scene that has no table.
const WITHOUT_TABLE = 1;

/**
 * @param {State} state
 * @returns {Snapshot}
 */
export function snapshot({ scene, untouched, opening }) {
  return { scene, untouched, opening };
}

/**
 * @param {State} state
 * @param {Patch} patch Without a scene yet, it has every field.
 * @param {Options} options
 * @returns {State}
 */
function patched(state, patch, { gesture, passing, untouched = state.untouched, opening = state.opening }) {
  const scene = /** @type {Scene} */ ({ ...state.scene, ...patch });
  if (scene.version === WITHOUT_TABLE) delete scene.table;
  const next = { ...state, scene, untouched, opening };
  if (!state.scene) return next;
  if (scene.lab !== state.scene.lab) {
    next.remembered = { ...state.remembered, [state.scene.lab]: state.scene.knobs };
    next.cameras = { ...state.cameras, [state.scene.lab]: state.scene.camera };
  }
  if (passing) return next;
  const continues = gesture !== undefined && gesture === state.gesture;
  const past = continues ? state.past : [...state.past, snapshot(state)].slice(-MOST_UNDO);
  return { ...next, gesture: gesture ?? null, past, future: [] };
}

/** @param {State} state */
function undone(state) {
  if (!state.past.length) return state;
  const future = [...state.future, snapshot(state)];
  return { ...state, ...state.past.at(-1), past: state.past.slice(0, -1), future, gesture: null };
}

/** @param {State} state */
function redone(state) {
  if (!state.future.length) return state;
  const past = [...state.past, snapshot(state)];
  return { ...state, ...state.future.at(-1), past, future: state.future.slice(0, -1), gesture: null };
}

/**
 * @param {object} page
 * @param {() => void} page.beforeEdit
 * @param {(state: State) => void} page.afterChange
 * @param {(scene: Scene) => Patch} page.pointsChanged What else changes when the points do.
 */
export function createStore({ beforeEdit, afterChange, pointsChanged }) {
  /** @type {State} */
  let settled = {
    scene: null,
    untouched: true,
    opening: 0,
    remembered: {},
    cameras: {},
    past: [],
    future: [],
    gesture: null,
    staging: null,
  };
  let foreseen = settled;
  let openings = 0;
  /** @type {(Local | Remote)[]} */
  const queue = [];

  // An edit that waits behind an action is tried again each time, so it must have no side effects.
  function advance() {
    while (queue[0]?.kind === "local") {
      const { change, done } = queue[0];
      queue.shift();
      settled = change(settled);
      done?.(settled);
    }
    foreseen = settled;
    for (const entry of queue) {
      if (entry.kind === "local") foreseen = entry.change(foreseen);
    }
    afterChange(foreseen);
  }

  /** @param {Local | Remote} entry */
  function push(entry, passing = false) {
    if (!passing) beforeEdit();
    queue.push(entry);
    advance();
  }

  const store = {
    /** With the edits that are still queued behind an action. */
    get state() {
      return foreseen;
    },
    get scene() {
      return foreseen.scene;
    },
    /** Without them. */
    get settled() {
      return settled;
    },
    get nextAction() {
      return queue[0]?.kind === "action" ? queue[0] : null;
    },

    /**
     * @param {(scene: Scene) => Patch | null} makePatch Gives the fields to replace, if any.
     * @param {Options} options
     */
    edit(makePatch, options = {}) {
      /** @param {State} state */
      const change = (state) => {
        const patch = state.scene && makePatch(state.scene);
        return patch ? patched(state, patch, options) : state;
      };
      push({ kind: "local", change }, options.passing);
    },

    /**
     * A way of looking, such as the camera. It is no undo step, and Undo does not take it back.
     * @param {(scene: Scene) => Patch | null} makePatch
     */
    adjust(makePatch) {
      /** @type {<Kept extends Snapshot>(kept: Kept) => Kept} */
      const adjusted = (kept) => ({
        ...kept,
        scene: kept.scene && { ...kept.scene, ...makePatch(kept.scene) },
      });
      /** @param {State} state */
      const change = (state) => ({
        ...adjusted(state),
        past: state.past.map(adjusted),
        future: state.future.map(adjusted),
      });
      push({ kind: "local", change }, true);
    },

    /** @param {Staging | null} staging */
    setStaging(staging) {
      store.update((state) => ({ ...state, staging }));
    },

    /** @param {Gesture} gesture It is taken back, as if never made. */
    revoke(gesture) {
      store.update((state) => (state.gesture === gesture ? { ...undone(state), future: [] } : state));
    },

    /**
     * Edited points are no longer the rows of a table, so that stays behind in the history.
     * @param {(points: readonly Point[], scene: Scene) => readonly Point[] | null} makePoints
     * @param {Gesture} [gesture]
     */
    editPoints(makePoints, gesture) {
      /** @param {Scene} scene */
      const makePatch = (scene) => {
        const points = makePoints(scene.points, scene);
        return points && { points, version: WITHOUT_TABLE, ...pointsChanged({ ...scene, points }) };
      };
      store.edit(makePatch, { gesture, untouched: false });
    },

    /**
     * A whole scene as one undo step.
     * @param {Scene} scene
     */
    open(scene) {
      const opening = ++openings;
      store.update((state) => patched(state, scene, { untouched: false, opening }));
    },

    /**
     * A scene with a history of its own, in place of the present one.
     * @param {Partial<State>} fields
     */
    restore(fields) {
      const opening = ++openings;
      store.update((state) => ({ ...state, ...fields, opening, gesture: null }));
    },

    /**
     * Of one gesture's waiting actions, the last is enough.
     * @param {Remote["make"]} make Gives the action for Python, once its turn has come.
     * @param {Remote["options"]} options
     */
    act(make, options = {}) {
      const last = queue.at(-1);
      const isWaiting = last?.kind === "action" && !last.sent;
      if (isWaiting && options.gesture && last.options.gesture === options.gesture) queue.pop();
      push({ kind: "action", make, options, sent: false });
    },

    /** @param {Patch | null} patch What the next action changed, or null if it was refused. */
    finishAction(patch) {
      const action = store.nextAction;
      if (!action) throw new Error("No action is under way.");
      queue.shift();
      if (patch) {
        const { options } = action;
        const touches = "points" in patch && !options.keepsUntouched;
        const untouched = options.untouched ?? (settled.untouched && !touches);
        settled = patched(settled, patch, { ...options, untouched });
      }
      advance();
    },

    /** @param {Local["change"]} change For whatever else must take its turn. */
    update(change) {
      push({ kind: "local", change });
    },

    /**
     * Resolves once all that is queued now has been applied.
     * @returns {Promise<State>}
     */
    afterQueue() {
      return new Promise((done) => push({ kind: "local", change: (state) => state, done }));
    },

    undo: () => store.update(undone),
    redo: () => store.update(redone),
  };
  return store;
}
