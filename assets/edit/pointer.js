// Mouse, pen and touch on the plane, as presses, drags and clicks for the chosen tool.
"use strict";
{
  const DRAG_AFTER_PIXELS = { mouse: 3, pen: 5, touch: 8 };
  const REACH_PIXELS = { mouse: 11, pen: 14, touch: 20 };
  let plane, stroke;

  function pixelOf({ clientX, clientY }) {
    const { left, top, width, height } = plane.getBoundingClientRect();
    return [LD.clamp(clientX - left, 0, width), LD.clamp(clientY - top, 0, height)];
  }

  const reachOf = ({ pointerType }) => (REACH_PIXELS[pointerType] ?? REACH_PIXELS.mouse) * LD.look.scale;
  const ready = () => LD.stage.figures.plane.scales && LD.store.scene;

  function press(event) {
    const secondFinger = event.pointerType === "touch" && stroke && !event.isPrimary;
    if (event.button || secondFinger || !ready()) return;
    event.preventDefault();
    if (stroke) finish();
    document.activeElement.blur();
    if (event.isTrusted) plane.setPointerCapture(event.pointerId);
    const pixel = pixelOf(event);
    const actions = LD.tools[LD.tools.chosen]({ pixel, reach: reachOf(event), gesture: {} });
    stroke = { ...actions, pixel, pointer: event.pointerId, moved: false };
  }

  function move(event) {
    if (!ready()) return;
    const pixel = pixelOf(event);
    if (!stroke) {
      const row = LD.tools.nearestPoint(pixel, reachOf(event));
      plane.classList.toggle(
        "grabbable",
        row !== null || Boolean(LD.handles.near(pixel, reachOf(event), { orLine: true })),
      );
      return LD.stage.hover(row);
    }
    if (event.pointerId !== stroke.pointer) return;
    const travelled = Math.hypot(pixel[0] - stroke.pixel[0], pixel[1] - stroke.pixel[1]);
    if (!stroke.moved && travelled <= (DRAG_AFTER_PIXELS[event.pointerType] ?? DRAG_AFTER_PIXELS.mouse))
      return;
    if (!stroke.moved) LD.stage.hover(null);
    stroke.moved = LD.stage.dragging = true;
    stroke.move?.(pixel);
  }

  function release(event) {
    if (event.pointerId !== stroke?.pointer) return;
    if (event.type === "pointerup" && !stroke.moved) stroke.click?.();
    finish();
  }

  function finish() {
    stroke.end?.();
    stroke = LD.stage.held = null;
    LD.endDrag();
  }

  LD.endDrag = () => {
    LD.stage.dragging = false;
    LD.stage.redraw();
    LD.sync.nudge();
  };

  LD.on("start", () => {
    plane = LD.byId("plane");
    plane.addEventListener("pointerdown", press, true);
    plane.addEventListener("pointermove", move);
    plane.addEventListener("pointerup", release);
    plane.addEventListener("pointercancel", release);
    plane.addEventListener("pointerleave", () => LD.stage.hover(null));
    // Plotly, underneath, only shows hovers.
    const keep = (event) => event.stopPropagation();
    for (const type of ["mousedown", "touchstart"])
      plane.addEventListener(type, keep, { capture: true, passive: true });
    LD.byId("first-hint").hidden = Boolean(LD.storage.read("localStorage", "has drawn"));
    const dropHint = () => {
      LD.storage.write("localStorage", "has drawn", true);
      LD.byId("first-hint").hidden = true;
    };
    plane.addEventListener("pointerdown", dropHint, { once: true });
  });
}
