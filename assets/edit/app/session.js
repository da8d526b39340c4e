// What the page opens on, and keeping it across a reload. Session storage is this tab's alone.
/** @import { State } from "#edit/state/store.js" */
import { openOwnAddress } from "#edit/app/address.js";
import { config } from "#edit/base/config.js";
import { enterLesson, resumeLesson } from "#edit/learn/lesson.js";
import { store, sync } from "#edit/state/model.js";
import * as storage from "#edit/base/storage.js";
import { on } from "#show/events.js";

const SAVE_AFTER_MS = 400;

function save() {
  const { scene, untouched, remembered, cameras, past } = store.state;
  if (scene) storage.keepInTab("scene", { scene, untouched, remembered, cameras, past: past.slice(-1) });
}

export function startSession() {
  let saveTimer = 0;
  on("scene", () => {
    clearTimeout(saveTimer);
    saveTimer = setTimeout(save, SAVE_AFTER_MS);
  });
  addEventListener("pagehide", save);
  addEventListener("hashchange", openOwnAddress);

  /** @type {Partial<State> | null} */
  const saved = storage.keptInTab("scene");
  if (saved?.scene) store.restore({ ...saved, staging: resumeLesson() });
  else if (config.scene) store.open(config.scene);
  if (openOwnAddress() || store.scene) return;
  if (config.lesson) enterLesson(config.lesson);
  else sync.openDefault();
}
