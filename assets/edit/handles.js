// A lab's handles: shown on the plane, dragged or moved by key, and interpreted by Python.
"use strict";
{
  const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
  const KEY_PIXELS = { fine: 6, coarse: 30 };
  let layer;
  // Where the keys have asked a handle to go, until the reply puts it there.
  let heading = null;

  const current = () => LD.stage.frame.handles;
  const pixelOf = ([x, y]) => [LD.stage.figures.plane.scales.x(x), LD.stage.figures.plane.scales.y(y)];

  function distanceToSegment([x, y], ends) {
    const [[ax, ay], [bx, by]] = ends.map(pixelOf);
    const share = ((x - ax) * (bx - ax) + (y - ay) * (by - ay)) / ((bx - ax) ** 2 + (by - ay) ** 2 || 1);
    const t = LD.clamp(share, 0, 1);
    return Math.hypot(x - ax - t * (bx - ax), y - ay - t * (by - ay));
  }

  function nudge(event, id) {
    if (!ARROWS[event.key]) return;
    event.preventDefault();
    if (heading?.id !== id || !LD.store.nextAction) {
      heading = { id, pixel: pixelOf(current().find((handle) => handle.id === id).at), gesture: {} };
    }
    const stride = KEY_PIXELS[event.shiftKey ? "coarse" : "fine"];
    heading.pixel = heading.pixel.map((value, axis) => value + stride * ARROWS[event.key][axis]);
    LD.handles.drag(id, LD.stage.figures.plane.scales.toData(...heading.pixel), heading.gesture);
  }

  LD.handles = {
    near(pixel, reach, { orLine }) {
      const closest = (ends, within) =>
        current()
          .filter((handle) => ends(handle)?.length)
          .map((handle) => ({ handle, distance: distanceToSegment(pixel, ends(handle)) }))
          .filter(({ distance }) => distance <= within)
          .sort((a, b) => a.distance - b.distance)[0]?.handle;
      return (
        closest(({ at }) => [at, at], reach + 2) ??
        (orLine ? closest(({ along }) => along, 0.7 * reach) : null)
      );
    },
    drag: (handle, to, gesture) => LD.store.act(() => ({ do: "drag", handle, to }), { gesture }),
  };

  LD.on("start", () => LD.byId("plane").append((layer = LD.element("div", { class: "handles" }))));
  LD.on("drawn", () => {
    const handles = current();
    const make = ({ id, label }) =>
      LD.button({
        class: "handle",
        "data-handle": id,
        "aria-label": `${label}: move with the arrow keys`,
        keydown: (event) => nudge(event, id),
      });
    LD.fill(layer, JSON.stringify(handles.map(({ id, label }) => [id, label])), () => handles.map(make));
    handles.forEach(({ at }, i) => LD.stage.figures.plane.place(layer.children[i], ...at));
  });
}
