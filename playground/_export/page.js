// The exported page's entry: every slide's whole run is in the file, and this picks the one on show.
/** @import { ExportConfig } from "#wire" */
import { addCommands, addKeys } from "#show/commands.js";
import { buttonsFor, byId, find, setText } from "#show/dom.js";
import { on } from "#show/events.js";
import { createInset } from "#show/inset.js";
import { look } from "#show/look.js";
import { player } from "#show/player.js";
import { createTelling, showList } from "#show/prose.js";
import { bridge, startShowing } from "#show/start.js";
import { known } from "#show/values.js";
import { viewer } from "#show/viewer.js";

/** @type {ExportConfig} */
const config = JSON.parse(byId("config").textContent);
const { slides } = config;
let shown = 0;

/** @param {number} index */
function show(index) {
  const slide = slides[index];
  if (!slide) return;
  shown = index;
  find("#slide-hints", HTMLDetailsElement).open = false;
  scrollTo(0, 0);
  setText(byId("slide-reference"), slide.reference);
  byId("slide").hidden = !Object.keys(slide.view.frames[slide.view.step].told).length && !slide.reference;
  setText(byId("slide-count"), `${index + 1} of ${slides.length}`);
  for (const button of buttonsFor("turn")) button.disabled = !slides[index + Number(button.value)];
  viewer.setScene(slide.scene);
  const plays = slide.play && !look.calm.matches;
  viewer.setView(plays ? { ...slide.view, step: 0 } : slide.view);
  if (plays) player.play();
}

/** @param {number} by */
function turnPage(by) {
  if (slides.length > 1) show(shown + by);
  else player.stepBy(by);
}

/** @param {Event} event */
function lightTerm({ target }) {
  const layer = target instanceof Element && target.closest(".term")?.getAttribute("data-layer");
  if (!layer && !viewer.lit.length) return;
  viewer.lit = layer ? [layer] : [];
  viewer.redraw();
}

const telling = createTelling();
const inset = createInset(byId("slide"));
telling.title.id = "slide-heading";
byId("slide").prepend(
  telling.title,
  telling.text,
  inset.spare,
  telling.question,
  telling.votes,
  telling.answer,
);
on("drawn", (drawn) => {
  telling.show(drawn);
  inset.show(drawn);
  showList(byId("slide-options"), drawn, "option");
  showList(find("#slide-hints ol", HTMLElement), drawn, "hint");
});
for (const type of ["pointerover", "pointerdown", "focusin"]) document.addEventListener(type, lightTerm);

window.LD = bridge;
const supply = { waiting: () => false, loadRun: async () => true };
startShowing({ style: config.style, theme: null, supply });
addCommands({ turn: (by) => turnPage(Number(by)) });
addKeys({ pageup: () => turnPage(-1), pagedown: () => turnPage(1) });
on("camera", (camera) => viewer.setScene({ ...known(viewer.scene), camera }));
byId("slides").hidden = slides.length < 2;
show(0);
