// The page owns the points, so it puts their coordinates into the plane's marks itself.
"use strict";
{
  let cached = {};
  let filled = new WeakMap();

  // The point being dragged is left out, so that the others need no repainting.
  function byClass(scene, flat, held) {
    const unmoved = held === null ? cached.points === scene.points : cached.count === scene.points.length;
    if (!unmoved || cached.held !== held || cached.flat !== flat || cached.scaling !== scene.scaling) {
      const groups = LD.config.style.colours.map(() => ({ x: [], y: [], customdata: [] }));
      scene.points.forEach((point, row) => {
        if (row === held) return;
        const [[x, y], group] = [LD.points.shown(scene, point, flat), groups[point[2]]];
        group.x.push(x);
        group.y.push(y);
        group.customdata.push(row);
      });
      cached = {
        groups,
        held,
        flat,
        points: scene.points,
        count: scene.points.length,
        scaling: scene.scaling,
      };
      filled = new WeakMap();
    }
    return cached.groups;
  }

  LD.points = {
    shown({ scaling }, [x, y], flat) {
      if (scaling) [x, y] = [(x - scaling[0]) / scaling[2], (y - scaling[1]) / scaling[3]];
      return [x, flat ? 0 : y];
    },

    stored: ({ scaling }, [x, y]) =>
      scaling ? [x * scaling[2] + scaling[0], y * scaling[3] + scaling[1]] : [x, y],

    fill(trace, scene, flat, held) {
      const k = trace.meta?.points;
      if (k === undefined) return [trace];
      const groups = byClass(scene, flat, held);
      if (!filled.has(trace)) filled.set(trace, { ...trace, ...groups[k] });
      if (scene.points[held]?.[2] !== k) return [filled.get(trace)];
      const [x, y] = LD.points.shown(scene, scene.points[held], flat);
      return [filled.get(trace), { ...trace, x: [x], y: [y], customdata: [held] }];
    },
  };
}
