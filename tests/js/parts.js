// A store and a queue as the page joins them, with a Python whose replies the test gives by hand.
import { createStore } from "#edit/state/store.js";
import { createSync } from "#edit/state/sync.js";

export const SCENE = {
  lab: "first",
  points: [],
  knobs: {},
  step: -1,
  window: [-5, 5, -5, 5],
  camera: null,
  notation: "mixed",
};

export function openStore(afterChange = () => {}) {
  const store = createStore({ beforeEdit() {}, afterChange, pointsChanged: () => ({}) });
  store.open(SCENE);
  return store;
}

export function addPoint(store, x, gesture) {
  store.editPoints((points) => [...points, [x, 0, 0]], gesture);
}

export function xs({ points }) {
  return points.map(([x]) => x);
}

export function settle() {
  return new Promise(setImmediate);
}

export function openQueue() {
  const requests = [];
  const said = { notice: "", trouble: "", working: "" };
  const ask = (route) => (request) =>
    new Promise((resolve, reject) => requests.push({ route, ...request, resolve, reject }));
  const viewer = {
    view: null,
    dragging: false,
    setView: (view) => (viewer.view = view),
    setRun: (view) => (viewer.view = view),
    redraw() {},
  };
  let nudge = () => {};
  const store = openStore(() => nudge());
  const sync = createSync({
    store,
    viewer,
    python: { name: "The server", commit: ask("commit"), render: ask("render") },
    messages: {
      waitFor: (work) => work,
      notice: (text) => (said.notice = text),
      trouble: (text) => (said.trouble = text),
      working: (text) => (said.working = text),
    },
  });
  nudge = sync.nudge;
  nudge();
  /** Answers the oldest request, and returns it. */
  async function answer({ patch = {}, length = 1, ...other } = {}) {
    const request = requests.shift();
    const steps = request.detail === "run" ? length : 1;
    const frames = Object.fromEntries(Array.from({ length: steps }, (_, i) => [i, {}]));
    request.resolve(other.error ? other : { patch, view: { length, frames } });
    await settle();
    return request;
  }
  return { store, sync, viewer, requests, said, answer };
}
