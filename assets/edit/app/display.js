// The viewer's choices: theme, notation, presenter mode and embedding.
import { cancelPicking } from "#edit/author/parts-picker.js";
import * as storage from "#edit/base/storage.js";
import { goBackToUsual } from "#edit/learn/spotlight.js";
import { store } from "#edit/state/model.js";
import { addCommands, addKeys } from "#show/commands.js";
import { buttonsFor, byId, hasChanged, markPressed, setText } from "#show/dom.js";
import { on } from "#show/events.js";
import { look } from "#show/look.js";

const root = document.documentElement;
const options = new URLSearchParams(location.search);

/** @returns {string | null} */
export function chosenTheme() {
  const theme = options.get("theme") ?? storage.read("localStorage", "theme");
  return ["light", "dark"].includes(theme) ? theme : null;
}

/** @param {boolean} presenting So that a reload finds it. */
function noteInAddress(presenting) {
  const address = new URL(location.href);
  if (address.searchParams.has("present") === presenting) return;
  if (presenting) address.searchParams.set("present", "");
  else address.searchParams.delete("present");
  history.replaceState(history.state, "", address);
}

/** @param {boolean} presenting */
function present(presenting) {
  root.classList.toggle("presenting", presenting);
  for (const button of buttonsFor("present")) setText(button, presenting ? "Stop" : "Present");
  noteInAddress(presenting);
  look.refresh();
}

function togglePresenting() {
  const presenting = !root.classList.contains("presenting");
  present(presenting);
  // Where full screen is refused, presenter mode simply fills the window.
  if (presenting) root.requestFullscreen?.().catch(() => {});
  else if (document.fullscreenElement) document.exitFullscreen();
}

export function startDisplay() {
  addCommands({
    theme(theme) {
      storage.write("localStorage", "theme", theme);
      look.setTheme(theme);
    },
    notation: (notation) => store.adjust(() => ({ notation })),
    present: togglePresenting,
    presenting: togglePresenting, // a button that keeps its own words
  });
  addKeys({ f: togglePresenting, escape: () => cancelPicking() || goBackToUsual() || present(false) });
  document.addEventListener("fullscreenchange", () => {
    if (!document.fullscreenElement) present(false);
  });
  on("scene", ({ notation }) => hasChanged(byId("settings"), notation) && markPressed("notation", notation));
  root.classList.toggle("embedded", options.has("embed"));
  if (options.has("present")) present(true);
}
