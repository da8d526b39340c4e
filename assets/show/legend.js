// The classes' names, in a corner of the plane.
"use strict";
{
  const legend = LD.element("div", { id: "legend", "aria-hidden": true });
  const entry = (name, k) =>
    LD.element("div", {}, LD.symbols.picture([[50, 50, k]], 12, 38), LD.element("span", {}, name));

  LD.on("build", () => LD.byId("plot").append(legend));
  LD.on("drawn", () => {
    const { classes } = LD.stage.scene;
    const signature = JSON.stringify([classes, document.documentElement.dataset.bsTheme]);
    if (LD.fill(legend, signature, () => classes.map(entry))) {
      legend.classList.toggle(
        "lettered",
        classes.every((name) => /^[A-Z]$/.test(name)),
      );
    }
  });
}
