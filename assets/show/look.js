// The theme and the type size, applied to figures that Python built light and at 14 px.
"use strict";
{
  const root = document.documentElement;
  const SCALED = new Set(["size", "width", "l", "r", "t", "b", "yshift"]);
  const DATA = new Set(["x", "y", "z", "i", "j", "k", "customdata", "text", "ticktext", "name"]);
  let cache = new WeakMap();
  let dark = false;

  const colour = (text) =>
    !dark
      ? text
      : text.replace(/(rgba?\()(\d+,\d+,\d+)/g, (all, start, rgb) => {
          const swapped = LD.config.style.dark[`rgb(${rgb})`];
          return swapped ? start + swapped.slice(4, -1) : all;
        });

  function restyled(value, key) {
    if (DATA.has(key) || value === null) return value;
    if (typeof value === "string") return colour(value);
    if (typeof value === "number") return SCALED.has(key) ? value * LD.look.scale : value;
    if (Array.isArray(value)) return value.map((item) => restyled(item, key));
    if (typeof value !== "object") return value;
    return Object.fromEntries(Object.entries(value).map(([k, item]) => [k, restyled(item, k)]));
  }

  function refresh() {
    dark = root.dataset.bsTheme === "dark";
    const onPhone = innerWidth < 500 ? 0.82 : 1;
    LD.look.scale = (onPhone * parseFloat(getComputedStyle(root).fontSize)) / 14;
    cache = new WeakMap();
    for (const [name, ink] of Object.entries(LD.config.style.inks)) {
      root.style.setProperty(`--ink-${name}`, colour(ink));
    }
    LD.emit("look");
  }

  LD.look = {
    scale: 1,
    colour,
    refresh,
    calm: matchMedia("(prefers-reduced-motion: reduce)"),
    apply(part) {
      if (!dark && LD.look.scale === 1) return part;
      if (!cache.has(part)) cache.set(part, restyled(part));
      return cache.get(part);
    },
    setTheme(theme) {
      root.dataset.bsTheme = theme;
      LD.markPressed("theme", theme);
      refresh();
    },
  };

  LD.on("start", () => {
    addEventListener("resize", refresh);
    document.fonts.addEventListener("loadingdone", refresh);
    const preferred = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
    LD.look.setTheme(root.dataset.bsTheme ?? preferred);
  });
}
