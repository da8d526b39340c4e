// The invitation to draw, which lies on the plane until it is first pressed.
import * as storage from "#edit/base/storage.js";
import { byId } from "#show/dom.js";
import { on } from "#show/events.js";

const STEP_PX = 8;

/** Lift it from the foot of the plane to the first height at which it hides nothing. */
function keepClear() {
  const hint = byId("first-hint");
  if (!hint.checkVisibility()) return;
  hint.style.marginBottom = "";
  const box = hint.getBoundingClientRect();
  const inColumn = [
    ...byId("plane").querySelectorAll(".textpoint, .handle, .point:not([style*='fill-opacity: 0;'])"),
  ]
    .map((mark) => mark.getBoundingClientRect())
    .filter((mark) => mark.right > box.left && mark.left < box.right);
  const room = box.top - byId("plane").getBoundingClientRect().top;
  for (let lift = 0; lift < room; lift += STEP_PX) {
    if (inColumn.some((mark) => mark.bottom > box.top - lift && mark.top < box.bottom - lift)) continue;
    hint.style.marginBottom = `${lift}px`;
    return;
  }
}

function drop() {
  storage.write("localStorage", "has drawn", true);
  byId("first-hint").hidden = true;
}

export function startHint() {
  if (matchMedia("(pointer: coarse)").matches)
    byId("first-hint").textContent = "Tap to add a point, or drag one.";
  byId("first-hint").hidden = Boolean(storage.read("localStorage", "has drawn"));
  byId("plane").addEventListener("pointerdown", drop, { once: true });
  on("rested", keepClear);
}
