// The page's one store and one request queue, joined to the viewer and to Python.
/** @import { Patch, Scene } from "#wire" */
/** @import { State, Store } from "#edit/state/store.js" */
import { messages } from "#edit/base/messages.js";
import { python } from "#edit/state/python.js";
import { createStore } from "#edit/state/store.js";
import { createSync } from "#edit/state/sync.js";
import { addCommands, addKeys } from "#show/commands.js";
import { emit, on } from "#show/events.js";
import { player } from "#show/player.js";
import { known } from "#show/values.js";
import { viewer } from "#show/viewer.js";

const TABLE_LEFT =
  "Edited points have only these two axes, so the table’s other columns are set aside. Undo brings them back.";

/**
 * @param {Scene} scene With its new points.
 * @returns {Patch}
 */
export function pointsChanged(scene) {
  const { view } = viewer;
  if (view?.lab !== scene.lab) return {};
  // A knob that the user has set since this view was made is the later word.
  const kept = Object.entries(view.keeps).filter(([id]) => !scene.knobs[id]?.length);
  const cleared = scene.points.length ? [] : view.clears.map((id) => [id, []]);
  const changes = [...kept, ...cleared];
  const knobs = changes.length ? { ...scene.knobs, ...Object.fromEntries(changes) } : scene.knobs;
  return { knobs, step: view.restarts ? -1 : scene.step };
}

/** @type {Scene["points"] | undefined} */
let lastPoints;

/** @param {State} state */
function tellIfTableIsLeft({ scene, opening, past }) {
  if (!scene || scene.points === lastPoints) return;
  lastPoints = scene.points;
  const before = past.at(-1);
  if (scene.table || !before?.scene?.table || before.opening !== opening) return;
  const isEdit = scene.source === before.scene.source && scene.axes === before.scene.axes;
  if (isEdit) messages.notice(TABLE_LEFT);
}

/** @type {Store} */
export const store = createStore({
  beforeEdit() {
    player.pause();
    messages.notice("");
  },
  pointsChanged,
  afterChange(state) {
    const { scene } = state;
    tellIfTableIsLeft(state);
    if (scene) {
      viewer.setScene(scene);
      emit("scene", scene);
    }
    sync.nudge();
  },
});

export const sync = createSync({ store, viewer, python, messages });

/** For whatever can only happen once there is a scene. */
export function currentScene() {
  return known(store.scene);
}

export function endDrag() {
  viewer.dragging = false;
  viewer.redraw();
  sync.nudge();
}

export function startModel() {
  addCommands({ undo: store.undo, redo: store.redo });
  addKeys({ "ctrl+z": (event) => (event.shiftKey ? store.redo() : store.undo()), "ctrl+y": store.redo });
  on("step", (step) => store.edit(() => ({ step }), { passing: true }));
  on("camera", (camera) => {
    const { lab } = known(viewer.view);
    store.adjust((scene) => (scene.lab === lab ? { camera } : null));
  });
}
