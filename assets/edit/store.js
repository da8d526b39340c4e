// The scene and its history. Every edit joins one queue and is applied in order, so a click made
// while Python is still working on a preset lands on top of that preset and is not lost.
"use strict";
{
  const MOST_UNDO = 200;
  // `untouched`: the points are a lab's opening ones. `remembered`: other labs' knobs.
  let settled = { scene: null, untouched: true, remembered: {}, past: [], future: [], gesture: null };
  const queue = [];

  const snapshot = ({ scene, untouched }) => ({ scene, untouched });

  // Edits that share a `gesture` are one undo step. A `passing` one is none.
  function applied(state, patch, { gesture = {}, passing = false, untouched = state.untouched }) {
    const next = { ...state, untouched, scene: { ...state.scene, ...patch } };
    if (state.scene && next.scene.lab !== state.scene.lab) {
      next.remembered = { ...state.remembered, [state.scene.lab]: state.scene.knobs };
    }
    if (passing || !state.scene) return next;
    const past = gesture === state.gesture ? state.past : [...state.past, snapshot(state)];
    return { ...next, gesture, past: past.slice(-MOST_UNDO), future: [] };
  }

  function travel(state, from, to) {
    if (!state[from].length) return state;
    const stacks = { [from]: state[from].slice(0, -1), [to]: [...state[to], snapshot(state)] };
    return { ...state, ...state[from].at(-1), ...stacks, gesture: null };
  }

  function advance() {
    while (queue[0]?.local) settled = queue.shift().local(settled);
    store.state = queue.reduce((state, { local }) => local?.(state) ?? state, settled);
    if (store.state.scene) {
      LD.stage.setScene(store.state.scene);
      LD.emit("scene", store.state);
    }
    LD.sync.nudge();
  }

  function push(entry, { passing } = {}) {
    if (!passing) LD.player.pause();
    queue.push(entry);
    advance();
  }

  const store = (LD.store = {
    // With the edits that are still queued behind an action.
    state: settled,
    get scene() {
      return store.state.scene;
    },
    get settled() {
      return settled;
    },
    get nextAction() {
      return queue[0];
    },

    // `change(scene)` gives the fields to replace, or nothing.
    edit(change, options = {}) {
      const local = (state) => {
        const patch = state.scene && change(state.scene);
        return patch ? applied(state, patch, options) : state;
      };
      push({ local }, options);
    },

    editPoints(change, gesture) {
      const patch = (scene) => {
        const points = change(scene.points, scene);
        return points && { points, step: LD.stage.view?.restarts ? -1 : scene.step };
      };
      store.edit(patch, { gesture, untouched: false });
    },

    // A whole scene, with every field, as the server wrote it.
    replace(scene, options = {}) {
      push({ local: (state) => applied(state, scene, { untouched: false, ...options }) });
    },

    // `make(state)` gives an action for Python. Of one gesture's waiting actions, the last is enough.
    act(make, options = {}) {
      const waiting = queue.at(-1);
      if (options.gesture && waiting?.options?.gesture === options.gesture && !waiting.sent) queue.pop();
      push({ make, options });
    },

    finishAction(patch) {
      const { options } = queue.shift();
      const edited = patch && "points" in patch && !("untouched" in options) && !options.keepsUntouched;
      if (patch) settled = applied(settled, patch, edited ? { ...options, untouched: false } : options);
      advance();
    },

    // For whatever else must take its turn: `change(state)` gives the next state.
    update: (change) => push({ local: change }),
  });

  Object.assign(LD.commands, {
    undo: () => store.update((state) => travel(state, "past", "future")),
    redo: () => store.update((state) => travel(state, "future", "past")),
  });
  LD.keys["ctrl+z"] = (event) => LD.commands[event.shiftKey ? "redo" : "undo"]();
  LD.keys["ctrl+y"] = LD.commands.redo;

  LD.on("step", (step) => store.edit(() => ({ step }), { passing: true }));
  LD.on("camera", (camera) => store.edit(() => ({ camera }), { passing: true }));
}
