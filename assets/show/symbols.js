// Plotly's marker shapes at radius 1, as flat lists of corners.
"use strict";
{
  const T = 2 / Math.sqrt(3);
  const turned = (corners, angle, size = 1) =>
    corners.map((value, i) =>
      i % 2
        ? size * (corners[i - 1] * Math.sin(angle) + value * Math.cos(angle))
        : size * (value * Math.cos(angle) - corners[i + 1] * Math.sin(angle)),
    );
  const triangle = [-T, 0.5, T, 0.5, 0, -1];
  const cross = [0, 1, 2, 3].flatMap((n) => turned([1.2, -0.4, 1.2, 0.4, 0.4, 0.4], (n * Math.PI) / 2));
  const [barb, shaft] = [2 * Math.cos(Math.PI / 2.5), 2 * Math.sin(Math.PI / 2.5)];
  const SHAPES = {
    square: [1, 1, -1, 1, -1, -1, 1, -1],
    diamond: [1.3, 0, 0, 1.3, -1.3, 0, 0, -1.3],
    "diamond-tall": [0, 1.4, 0.7, 0, 0, -1.4, -0.7, 0],
    "triangle-up": triangle,
    "triangle-right": turned(triangle, Math.PI / 2),
    "triangle-down": turned(triangle, Math.PI),
    "triangle-left": turned(triangle, -Math.PI / 2),
    cross,
    x: turned(cross, Math.PI / 4),
    hourglass: [1, 1, -1, 1, 1, -1, -1, -1],
    bowtie: [1, 1, 1, -1, -1, 1, -1, -1],
    arrow: [0, 0, -shaft, barb, -shaft, -barb],
  };

  LD.symbols = {
    trace(context, symbol, x, y, radius, angle = 0) {
      context.beginPath();
      if (!SHAPES[symbol]) return context.arc(x, y, radius, 0, 2 * Math.PI);
      const corners = angle ? turned(SHAPES[symbol], angle) : SHAPES[symbol];
      for (let i = 0; i < corners.length; i += 2) {
        context.lineTo(x + radius * corners[i], y + radius * corners[i + 1]);
      }
      context.closePath();
    },

    // A small picture of points [x, y, class], with coordinates from 0 to 100.
    picture(points, pixels, radius) {
      const canvas = LD.element("canvas", { width: 2 * pixels, height: 2 * pixels, "aria-hidden": true });
      const context = canvas.getContext("2d");
      context.scale(pixels / 50, pixels / 50);
      for (const [x, y, k] of points) {
        context.fillStyle = LD.look.colour(LD.config.style.colours[k]);
        LD.symbols.trace(context, LD.config.style.symbols[k], x, 100 - y, radius);
        context.fill();
      }
      return canvas;
    },
  };
}
