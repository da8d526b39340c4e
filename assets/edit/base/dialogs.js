// Opening and closing dialogs, and speaking inside them.
import { messages } from "#edit/base/messages.js";
import { addCommands, addKeys } from "#show/commands.js";
import { byId, find, findAll, pageRoot, setText } from "#show/dom.js";
import { emit, on } from "#show/events.js";

/** @param {string} id */
export function isOpen(id) {
  return byId(id).hasAttribute("open");
}

/** An open dialog lies over all else, so the page's messages go into it. */
function bringMessagesForward() {
  const front = findAll("dialog[open]", HTMLDialogElement).at(0) ?? find("main", HTMLElement);
  if (byId("messages").parentNode !== front) front.append(byId("messages"));
}

export function closeDialogs() {
  for (const dialog of findAll("dialog[open]", HTMLDialogElement)) dialog.close();
  bringMessagesForward();
}

/** @param {string} id */
export function openDialog(id) {
  closeDialogs();
  find(`#${id}`, HTMLDialogElement).showModal();
  bringMessagesForward();
  emit("dialog", id);
}

/**
 * @param {string} id
 * @param {() => void} listener
 */
export function onOpening(id, listener) {
  on("dialog", (opened) => {
    if (opened === id) listener();
  });
}

/**
 * On the dialog's own line, or as a notice if it has been closed.
 * @param {string} id
 * @param {string} text
 */
export function tellIn(id, text) {
  if (!isOpen(id)) return messages.notice(text);
  const line = byId(`${id}-message`);
  setText(line, text);
  if (text) line.scrollIntoView({ block: "nearest" });
}

/** @param {PointerEvent} event */
function closeFromBackdrop({ target, clientX, clientY }) {
  if (!(target instanceof HTMLDialogElement)) return;
  const { left, right, top, bottom } = target.getBoundingClientRect();
  if (clientX < left || clientX > right || clientY < top || clientY > bottom) target.close();
}

export function startDialogs() {
  addCommands({ dialog: openDialog, close: closeDialogs });
  addKeys({ "?": () => openDialog("settings") });
  pageRoot().addEventListener("close", bringMessagesForward, true);
  pageRoot().addEventListener("pointerdown", closeFromBackdrop);
}
