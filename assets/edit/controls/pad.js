// A pad to draw on, by pointer or by keys. Its value is the strokes, and Python makes the pixels.
/** @import { PadControl, Pair } from "#wire" */
/** @import { Gesture } from "#edit/state/store.js" */
/** @import { Setter, Widget } from "#edit/controls/widgets.js" */
import { messages } from "#edit/base/messages.js";
import { endDrag } from "#edit/state/model.js";
import { button, element } from "#show/dom.js";
import { clamp, known } from "#show/values.js";
import { viewer } from "#show/viewer.js";

const SIDE = 100;
const LIFT = -1;
// Places that are closer than this would only lengthen a link.
const LEAST_STRIDE = 2;
const KEY_STRIDE = 10;
/** @type {Record<string, Pair>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const KEYS = "Arrows move the pen, Space puts it down or lifts it, and Delete clears.";

/**
 * @param {string} tag
 * @param {Record<string, string>} attributes
 */
function shape(tag, attributes) {
  const node = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  return node;
}

/** @param {readonly number[]} strokes */
function pathOf(strokes) {
  let path = "";
  for (let i = 0; i < strokes.length; i += 2) {
    if (strokes[i] < 0) continue;
    const place = `${strokes[i]} ${strokes[i + 1]}`;
    if (i === 0 || strokes[i - 2] < 0) path += `M${place}`;
    path += `L${place}`;
  }
  return path;
}

/**
 * @param {PadControl} control
 * @param {Setter<readonly number[]>} set
 * @returns {Widget<readonly number[]>}
 */
export function padWidget({ label, most }, set) {
  /** @type {readonly number[]} */
  let strokes = [];
  /** @type {Pair} */
  let pen = [30, 20];
  /**
   * The stroke under way, while the pen is down.
   * @type {Gesture | undefined}
   */
  let gesture;
  /** @type {number | null} */
  let pointer = null;

  const ink = shape("path", {});
  const nib = shape("circle", { r: "5" });
  const picture = shape("svg", { viewBox: `0 0 ${SIDE} ${SIDE}`, "aria-hidden": "true" });
  picture.append(ink, nib);
  const pad = element("div", { class: "pad", tabindex: 0, role: "application" }, picture);
  pad.ariaLabel = `${label}. ${KEYS}`;
  pad.dataset.invitation = label;

  function paint() {
    ink.setAttribute("d", pathOf(strokes));
    nib.setAttribute("transform", `translate(${pen})`);
    pad.classList.toggle("blank", !strokes.length);
    pad.classList.toggle("down", gesture !== undefined);
  }

  /** @param {readonly number[]} added */
  function extend(added) {
    if (strokes.length + added.length > 2 * most) return messages.notice("The pad is full. Press Clear.");
    strokes = [...strokes, ...added];
    set(strokes, gesture);
  }

  function putDown() {
    gesture = Symbol("pen");
    extend(strokes.length ? [LIFT, LIFT, ...pen] : pen);
    paint();
  }

  function lift() {
    gesture = undefined;
    paint();
  }

  function clear() {
    strokes = [];
    lift();
    set(strokes);
  }

  /** @param {Pair} place */
  function moveTo([x, y]) {
    pen = [clamp(Math.round(x), 0, SIDE), clamp(Math.round(y), 0, SIDE)];
    const stride = Math.hypot(pen[0] - (strokes.at(-2) ?? 0), pen[1] - (strokes.at(-1) ?? 0));
    if (gesture && stride >= LEAST_STRIDE) extend(pen);
    paint();
  }

  /** @param {PointerEvent} event */
  function follow({ clientX, clientY }) {
    const { left, top, width, height } = pad.getBoundingClientRect();
    moveTo([(SIDE * (clientX - left)) / width, (SIDE * (clientY - top)) / height]);
  }

  /** @param {PointerEvent} event */
  function press(event) {
    if (event.button || pointer !== null) return;
    pointer = event.pointerId;
    if (event.isTrusted) pad.setPointerCapture(pointer);
    viewer.dragging = true;
    lift();
    follow(event);
    putDown();
  }

  /** @param {PointerEvent} event */
  function release({ pointerId }) {
    if (pointerId !== pointer) return;
    pointer = null;
    lift();
    endDrag();
  }

  /** @param {KeyboardEvent} event */
  function useKey(event) {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.key in ARROWS) {
      const [across, down] = known(ARROWS[event.key]);
      moveTo([pen[0] + KEY_STRIDE * across, pen[1] + KEY_STRIDE * down]);
    } else if (event.key === " " || event.key === "Enter") {
      if (gesture) lift();
      else putDown();
    } else if (event.key === "Delete" || event.key === "Backspace") clear();
    else return;
    event.preventDefault();
  }

  pad.addEventListener("pointerdown", press);
  pad.addEventListener("pointermove", (event) => event.pointerId === pointer && follow(event));
  pad.addEventListener("pointerup", release);
  pad.addEventListener("pointercancel", release);
  pad.addEventListener("keydown", useKey);
  pad.addEventListener("blur", () => pointer === null && lift());
  return {
    nodes: [pad, button({ click: clear }, "Clear"), element("p", { class: "keys" }, KEYS)],
    show(value) {
      strokes = value;
      paint();
    },
  };
}
