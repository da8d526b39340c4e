// What a press on the plane does. Each tool takes the press and returns what a move does.
"use strict";
{
  const SPRAY = { everyMs: 45, firstBurst: 6, spreadPixels: 22 };
  const BRUSH_PIXELS = 16;
  const ZOOM = { in: 0.8, out: 1.25 };

  // The roundest number within half a pixel, which keeps sums by hand short.
  function rounded(value, perPixel) {
    for (let power = Math.ceil(Math.log10(perPixel)) + 1; ; power--) {
      const candidate = Number(`${Math.round(value / 10 ** power)}e${power}`);
      if (Math.abs(candidate - value) <= perPixel / 2) return candidate;
      if (10 ** power < perPixel) return value;
    }
  }

  function shownAt([x, y]) {
    const { toData, perPixel } = LD.stage.figures.plane.scales;
    return toData(x, y).map((value, axis) => rounded(value, perPixel[axis]));
  }

  function storedAt(pixel) {
    const [x, y] = LD.points.stored(LD.store.scene, shownAt(pixel));
    return [x, LD.stage.view.flat ? null : y];
  }

  function add(pixels, gesture) {
    const room = LD.config.limits.points - LD.store.scene.points.length;
    if (room <= 0)
      return void LD.messages.notice(`The limit is ${LD.config.limits.points.toLocaleString("en")} points.`);
    const [places, k] = [pixels.slice(0, room).map(storedAt), tools.drawingClass];
    const placed = ({ classes }) => places.map(([x, y]) => [x, y ?? 0, Math.min(k, classes.length - 1)]);
    LD.store.editPoints((points, scene) => [...points, ...placed(scene)], gesture);
    return LD.store.scene.points.length - 1;
  }

  // Rows are counted from the end, since an action ahead in the queue may still change the start.
  function dragPoint(row, gesture) {
    const fromEnd = row - LD.store.scene.points.length;
    return (pixel) => {
      const [x, y] = storedAt(pixel);
      LD.stage.held = LD.store.scene.points.length + fromEnd;
      LD.store.editPoints((points) => {
        const old = points.at(fromEnd);
        return old && points.with(fromEnd, [x, y ?? old[1], old[2]]);
      }, gesture);
    };
  }

  function grab({ pixel, reach, gesture }) {
    const near = pointsWithin(pixel, reach);
    // A lone point under a handle is taken by its middle, and the handle by its rim.
    const onLonePoint = near.length === 1 && near[0].distance <= (0.4 * reach) ** 2;
    const handle = !onLonePoint && LD.handles.near(pixel, reach, { orLine: !near.length });
    if (handle) return (to) => LD.handles.drag(handle.id, shownAt(to), gesture);
    return near.length ? dragPoint(near[0].row, gesture) : null;
  }

  // A click takes the nearest point; a stroke takes all that it passes.
  function brush(change) {
    return ({ pixel, gesture }) => {
      const touch = (rows) => {
        const touched = new Set(rows.map((row) => LD.store.scene.points[row]));
        if (touched.size)
          LD.store.editPoints((points) => points.flatMap((p) => (touched.has(p) ? change(p) : [p])), gesture);
      };
      const near = (at) => pointsWithin(at, BRUSH_PIXELS * LD.look.scale).map(({ row }) => row);
      touch(near(pixel).slice(0, 1));
      return { move: (to) => touch(near(to)) };
    };
  }

  function pointsWithin([px, py], reach) {
    const [{ scene }, { scales }, found] = [LD.store, LD.stage.figures.plane, []];
    scene.points.forEach((point, row) => {
      const [x, y] = LD.points.shown(scene, point, LD.stage.view.flat);
      const [dx, dy] = [scales.x(x) - px, scales.y(y) - py];
      if (dx * dx + dy * dy <= reach * reach) found.push({ row, distance: dx * dx + dy * dy });
    });
    return found.sort((a, b) => a.distance - b.distance || b.row - a.row);
  }

  function scattered([x, y]) {
    const radius = SPRAY.spreadPixels * Math.sqrt(-2 * Math.log(1 - Math.random()));
    const angle = 2 * Math.PI * Math.random();
    return [x + radius * Math.cos(angle), y + radius * Math.sin(angle)];
  }

  const tools = (LD.tools = {
    chosen: "place",
    drawingClass: 0,
    nearestPoint: (pixel, reach) => pointsWithin(pixel, reach)[0]?.row ?? null,

    // A press on a point drags it, but a click there still places a new one.
    place(press) {
      const move = grab(press);
      if (move) return { move, click: () => add([press.pixel], press.gesture) };
      const row = add([press.pixel], press.gesture);
      return { move: row === undefined ? null : dragPoint(row, press.gesture) };
    },

    spray({ pixel, gesture }) {
      const burst = (count) =>
        add(
          Array.from({ length: count }, () => scattered(pixel)),
          gesture,
        );
      const timer = setInterval(() => burst(1), SPRAY.everyMs);
      LD.stage.dragging = true;
      burst(SPRAY.firstBurst);
      return { move: (to) => (pixel = to), end: () => clearInterval(timer) };
    },

    erase: brush(() => []),
    relabel: brush(([x, y]) => [[x, y, Math.min(tools.drawingClass, LD.store.scene.classes.length - 1)]]),

    move(press) {
      const [{ perPixel }, start] = [LD.stage.figures.plane.scales, LD.store.scene.window];
      const pan = ([x, y]) => {
        const shift = [
          (press.pixel[0] - x) * perPixel[0],
          LD.stage.view.flat ? 0 : (y - press.pixel[1]) * perPixel[1],
        ];
        LD.store.edit(() => ({ window: start.map((edge, i) => edge + shift[i >> 1]) }), {
          gesture: press.gesture,
        });
      };
      return { move: grab(press) ?? pan };
    },
  });

  Object.assign(LD.commands, {
    tool(name) {
      LD.byId("plane").dataset.tool = tools.chosen = name;
      LD.markPressed("tool", name);
    },
    clear: () => LD.store.editPoints((points) => points.length && []),
    fit: () => LD.store.act(() => ({ do: "fit" })),
    zoom(way) {
      const zoomed = (edge, other) => (edge + other) / 2 + ((edge - other) / 2) * ZOOM[way];
      LD.store.edit(({ window }) => ({ window: window.map((edge, i) => zoomed(edge, window[i ^ 1])) }));
    },
  });
  for (const name of ["place", "spray", "erase", "relabel", "move"])
    LD.keys[name[0]] = () => LD.commands.tool(name);
  for (const [key, way] of [
    ["+", "in"],
    ["=", "in"],
    ["-", "out"],
  ])
    LD.keys[key] = () => LD.commands.zoom(way);
  LD.keys[0] = LD.commands.fit;
  LD.on("start", () => LD.commands.tool("place"));
}
