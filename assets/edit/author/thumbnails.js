// Pictures of scenes other than the one on show, for the editor and for paper.
/** @import { Scene, Staging } from "#wire" */
import { python, Refusal } from "#edit/state/python.js";
import { element } from "#show/dom.js";
import { look } from "#show/look.js";
import { paint } from "#show/painter.js";
import { known } from "#show/values.js";
import { drawingOf } from "#show/viewer.js";

const PAINTED_PIXELS = 440;
const THUMBNAIL_PIXELS = 160;

/** @type {WeakMap<Scene, Map<string, Promise<HTMLCanvasElement>>>} */
const made = new WeakMap();
/** @type {Promise<unknown>} */
let queue = Promise.resolve();

/**
 * The canvas cannot paint 3-D, so it is the plane where there is one.
 * @param {Scene} scene
 * @param {Staging} staging
 * @param {number} pixels
 */
export async function pictureOf(scene, staging, pixels) {
  const reply = await python.render({ scene, stage: staging, detail: "still" });
  if (!("view" in reply)) throw new Refusal("error" in reply ? reply.error : "A scene could not be drawn.");
  const { view } = reply;
  const frame = view.frames[view.step];
  const drawing = known(drawingOf(view, scene, frame, "plane") ?? drawingOf(view, scene, frame, "side"));
  const canvas = element("canvas", { width: pixels, height: pixels, "aria-hidden": true });
  if (!("scene" in drawing.layout)) {
    const whole = element("canvas");
    const side = PAINTED_PIXELS * look.scale;
    paint(whole, { data: drawing.data.map(look.apply), layout: look.apply(drawing.layout) }, side, side);
    known(canvas.getContext("2d")).drawImage(whole, 0, 0, pixels, pixels);
  }
  return { canvas, view, frame };
}

/**
 * It is blank until its turn comes, and stays so if Python does not answer.
 * @param {Scene} scene
 * @param {readonly string[] | null} parts
 */
export function thumbnail(scene, parts) {
  const layers = parts?.filter((part) => !part.includes(":"));
  const show = layers?.length ? layers : ["layer:*"];
  const own = made.get(scene) ?? new Map();
  const key = `${look.theme} ${show}`;
  if (!own.has(key)) {
    const picture = queue
      .then(() => pictureOf(scene, { show }, THUMBNAIL_PIXELS))
      .then(({ canvas }) => canvas);
    queue = picture.catch(() => own.delete(key));
    made.set(scene, own.set(key, picture));
  }
  const canvas = element("canvas", {
    width: THUMBNAIL_PIXELS,
    height: THUMBNAIL_PIXELS,
    "aria-hidden": true,
  });
  /** @param {HTMLCanvasElement} picture */
  const copy = (picture) => known(canvas.getContext("2d")).drawImage(picture, 0, 0);
  own.get(key).then(copy, () => {});
  return canvas;
}
