// What the page opens on, and keeping it across a reload. Session storage is this tab's alone.
/** @import { OwnTable, Scene } from "#wire" */
/** @import { State } from "#edit/state/store.js" */
import { openOwnAddress, openPastedAddress } from "#edit/app/address.js";
import { stateSetAside } from "#edit/author/parts-picker.js";
import { config } from "#edit/base/config.js";
import { isOwnTable, keepTable } from "#edit/base/kept-tables.js";
import { messages } from "#edit/base/messages.js";
import * as storage from "#edit/base/storage.js";
import { enterLesson, resumeLesson } from "#edit/learn/lesson.js";
import { store, sync } from "#edit/state/model.js";
import { on } from "#show/events.js";

const SAVE_AFTER_MS = 400;
const TABLE_UNKEPT =
  "This browser would not store your table, so a reload will lose it. To keep it, save the scene file from Share.";
const TABLE_LOST =
  "This browser has not kept your table, so only the two axes of its points are here. Open its file again.";

function save() {
  const { scene, untouched, remembered, cameras, past } = stateSetAside() ?? store.state;
  if (!scene) return false;
  if (config.showing) storage.keepInTab("showing", config.showing);
  return storage.keepInTab("scene", { scene, untouched, remembered, cameras, past: past.slice(-1) });
}

/** @type {WeakSet<OwnTable>} */
const tablesMet = new WeakSet();

/** @param {Scene} scene A new table is stored at once, since a page that is closing cannot. */
async function saveTable({ table }) {
  if (!isOwnTable(table) || tablesMet.has(table)) return;
  tablesMet.add(table);
  const isStored = await sync.during(keepTable(table));
  if (!isStored || !save()) messages.addToNotice(TABLE_UNKEPT);
}

export async function startSession() {
  let saveTimer = 0;
  on("scene", () => {
    clearTimeout(saveTimer);
    saveTimer = setTimeout(save, SAVE_AFTER_MS);
  });
  on("scene", saveTable);
  addEventListener("pagehide", save);
  addEventListener("hashchange", openOwnAddress);
  on("pasted-address", openPastedAddress);

  const hasItsTables = !storage.tablesInTab().length || (await storage.fetchTablesInTab());
  openFirstScene();
  if (!hasItsTables) messages.addToNotice(TABLE_LOST);
}

function openFirstScene() {
  /** @type {Partial<State> | null} */
  const saved = storage.keptInTab("scene");
  const isOutdated = config.showing && config.showing !== storage.keptInTab("showing");
  if (saved?.scene && !isOutdated) store.restore({ ...saved, staging: resumeLesson() });
  else if (config.scene) store.open(config.scene);
  if (openOwnAddress() || store.scene) return;
  if (config.lesson) enterLesson(config.lesson);
  else sync.openDefault();
}
