// What every dialog that offers a link has in common.
import { tellIn } from "#edit/base/dialogs.js";
import { addCommands } from "#show/commands.js";
import { element, find, findAll } from "#show/dom.js";
import { known } from "#show/values.js";

const LOOPBACK = /^((.+\.)?localhost|127(\.\d+){3}|0\.0\.0\.0|\[::1?\])$/;

/** The address that this page's links begin with. */
export function linkBase() {
  return location.origin + location.pathname;
}

/**
 * @param {string} id
 * @param {string} label
 */
export function copyBox(id, label) {
  const box = element("input", {
    id,
    type: "text",
    readonly: "",
    class: "form-control",
    "aria-label": label,
  });
  box.addEventListener("focus", () => box.select());
  return box;
}

/** @param {string} id */
function copy(id) {
  const box = find(`#${id}`, HTMLInputElement);
  if (!box.value) return;
  box.select();
  // The clipboard API is missing on plain http, which is how a room is served.
  tellIn(known(box.closest("dialog")).id, document.execCommand("copy") ? "Copied." : "Press Ctrl+C to copy.");
}

export function startLinks() {
  addCommands({ copy });
  for (const warning of findAll(".loopback", HTMLElement)) warning.hidden = !LOOPBACK.test(location.hostname);
}
