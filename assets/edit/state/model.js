// The page's one store and one request queue, joined to the stage and to Python.
/** @import { Patch, Scene } from "#wire" */
/** @import { Store } from "#edit/state/store.js" */
import { messages } from "#edit/base/messages.js";
import { python } from "#edit/state/python.js";
import { createStore } from "#edit/state/store.js";
import { createSync } from "#edit/state/sync.js";
import { addCommands, addKeys } from "#show/commands.js";
import { emit, on } from "#show/events.js";
import { player } from "#show/player.js";
import { stage } from "#show/stage.js";
import { known } from "#show/values.js";

/**
 * @param {Scene} scene
 * @returns {Patch}
 */
export function pointsChanged(scene) {
  const { view } = stage;
  if (view?.lab !== scene.lab) return {};
  // A knob that the user has set since this view was made is the later word.
  const kept = Object.entries(view.keeps).filter(([id]) => !scene.knobs[id]?.length);
  const knobs = kept.length ? { ...scene.knobs, ...Object.fromEntries(kept) } : scene.knobs;
  return { knobs, step: view.restarts ? -1 : scene.step };
}

/** @type {Store} */
export const store = createStore({
  beforeEdit() {
    player.pause();
    messages.notice("");
  },
  pointsChanged,
  afterChange({ scene }) {
    if (scene) {
      stage.setScene(scene);
      emit("scene", scene);
    }
    sync.nudge();
  },
});

export const sync = createSync({ store, stage, python, messages });

/** For whatever can only happen once there is a scene. */
export function currentScene() {
  return known(store.scene);
}

export function endDrag() {
  stage.dragging = false;
  stage.redraw();
  sync.nudge();
}

export function startModel() {
  addCommands({ undo: store.undo, redo: store.redo });
  addKeys({ "ctrl+z": (event) => (event.shiftKey ? store.redo() : store.undo()), "ctrl+y": store.redo });
  on("step", (step) => store.edit(() => ({ step }), { passing: true }));
  on("camera", (camera) => {
    const { lab } = known(stage.view);
    store.adjust((scene) => (scene.lab === lab ? { camera } : null));
  });
}
