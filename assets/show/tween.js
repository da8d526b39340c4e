// The picture between two frames: marks with the same uid glide, and the rest fade.
"use strict";
{
  const alike = (a, b) =>
    Array.isArray(a)
      ? Array.isArray(b) && a.length === b.length && a.every((item, i) => alike(item, b[i]))
      : (a === null) === (b === null);
  const mix = (a, b, t) =>
    Array.isArray(a) ? a.map((item, i) => mix(item, b[i], t)) : a === null ? null : a + (b - a) * t;
  const faded = (trace, share) => ({ ...trace, opacity: (trace.opacity ?? 1) * share });

  function glide(from, to, t) {
    const trace = { ...to, opacity: mix(from.opacity ?? 1, to.opacity ?? 1, t) };
    for (const axis of "xyz") if (to[axis]) trace[axis] = mix(from[axis], to[axis], t);
    return trace;
  }

  LD.tween = (from, to, t) => {
    if (!from || !to || JSON.stringify(from.layout) !== JSON.stringify(to.layout)) return to;
    const leaving = new Set(from.data);
    const data = to.data.map((trace) => {
      if (leaving.delete(trace)) return trace;
      const twin = trace.uid && from.data.find(({ uid }) => uid === trace.uid);
      if (twin && alike(twin.x, trace.x)) return leaving.delete(twin) && glide(twin, trace, t);
      return to.layout.scene ? trace : faded(trace, t);
    });
    if (to.layout.scene) return { data, layout: to.layout };
    return { data: [...[...leaving].map((trace) => faded(trace, 1 - t)), ...data], layout: to.layout };
  };
}
