// The live layer: paints the Plotly dicts of playground/_draw on a canvas, where Plotly would.
"use strict";
{
  // How many points are worth a canvas of their own: at once, and when seen a second time.
  const CROWD = { first: 300, again: 30 };
  const CLEAR = "rgba(0,0,0,0)";
  const ALIGN = { left: "right", center: "center", right: "left" };
  const SIGN = { left: -1, top: -1, center: 0, middle: 0, right: 1, bottom: 1 };
  const ENTITIES = { "&lt;": "<", "&gt;": ">", "&amp;": "&", "&#36;": "$", "&#37;": "%" };
  const [crowds, sheets] = [new WeakMap(), new WeakMap()];

  function scales(layout, width, height) {
    const { l, r, t, b } = layout.margin;
    const box = { left: l, top: t, width: width - l - r, height: height - t - b };
    const [[x0, x1], [y0, y1]] = [layout.xaxis.range, layout.yaxis.range];
    let [sx, sy] = [box.width / (x1 - x0), box.height / (y1 - y0)];
    if (layout.yaxis.scaleanchor) sx = sy = Math.min(sx, sy);
    const [midX, midY] = [(x0 + x1) / 2, (y0 + y1) / 2];
    const [px, py] = [l + box.width / 2, t + box.height / 2];
    return {
      box,
      key: [width, height, l, t, x0, x1, y0, y1].join(),
      x: (x) => px + (x - midX) * sx,
      y: (y) => py - (y - midY) * sy,
      toData: (x, y) => [midX + (x - px) / sx, midY - (y - py) / sy],
      perPixel: [1 / sx, 1 / sy],
    };
  }

  function write(context, text, x, y, font, align, layout) {
    const words = text.replace(/&(lt|gt|amp|#3[67]);/g, (entity) => ENTITIES[entity]);
    context.font = `${font.weight ?? 400} ${font.size}px ${layout.font.family}`;
    context.textAlign = align;
    if (font.shadow) {
      Object.assign(context, { strokeStyle: layout.plot_bgcolor, lineWidth: 2.5, lineJoin: "round" });
      context.strokeText(words, x, y);
    }
    context.fillStyle = font.color;
    context.fillText(words, x, y);
  }

  function axes(context, layout, to) {
    const { left, top, width, height } = to.box;
    for (const [axis, across] of [
      [layout.xaxis, true],
      [layout.yaxis, false],
    ]) {
      const [font, start, size] = [axis.tickfont, across ? left : top, across ? width : height];
      const rule = (value, colour) => {
        const at = across ? to.x(value) : to.y(value);
        if (at < start - 0.5 || at > start + size + 0.5) return null;
        const pixel = Math.round(at - 0.5);
        context.fillStyle = colour;
        if (across) context.fillRect(pixel, top, 1, height);
        else context.fillRect(left, pixel, width, 1);
        return at;
      };
      axis.tickvals.forEach((value, i) => {
        const at = rule(value, axis.gridcolor);
        if (at === null || axis.showticklabels === false) return;
        const [x, y] = across ? [at, top + height + font.size + 1] : [left - 1, at + 0.35 * font.size];
        write(context, axis.ticktext[i], x, y, font, across ? "center" : "right", layout);
      });
      if (axis.zeroline) rule(0, axis.zerolinecolor);
    }
    for (const { text, x, y, xanchor, yshift, font } of layout.annotations ?? []) {
      const inset = xanchor === "left" ? 1 : -1;
      const baseline = top + (1 - y) * height - yshift + font.size + 1;
      write(context, text, left + x * width + inset, baseline, font, xanchor, layout);
    }
  }

  function outline(context, xs, ys) {
    context.beginPath();
    xs.forEach((x, i) => {
      if (x === null) return;
      if (i && xs[i - 1] !== null) context.lineTo(x, ys[i]);
      else context.moveTo(x, ys[i]);
    });
  }

  function stripes(context, { shape, size, solidity, fgcolor, fgopacity }, { left, top, width, height }) {
    const share = shape === "x" ? 1 - Math.sqrt(1 - solidity) : solidity;
    const period = size * Math.SQRT2;
    for (let x = left - Math.ceil(height / period) * period; x < left + width + height; x += period) {
      for (const lean of { "/": [-1], "\\": [1], x: [-1, 1] }[shape]) {
        context.moveTo(x, top);
        context.lineTo(x + lean * height, top + height);
      }
    }
    Object.assign(context, { globalAlpha: fgopacity, strokeStyle: fgcolor, lineWidth: size * share });
    context.stroke();
  }

  // Stripes are slow to stroke, so each figure keeps a sheet of each shape to fill with.
  function hatch(context, style, box) {
    const { canvas } = context;
    if (!sheets.has(canvas)) sheets.set(canvas, {});
    const [own, key] = [sheets.get(canvas), JSON.stringify([style, box, canvas.width])];
    if (own[style.shape]?.key !== key) {
      const sheet = new OffscreenCanvas(canvas.width, canvas.height).getContext("2d");
      sheet.setTransform(context.getTransform());
      stripes(sheet, style, box);
      const pattern = context.createPattern(sheet.canvas, "repeat");
      pattern.setTransform(context.getTransform().inverse());
      own[style.shape] = { key, pattern };
    }
    context.fillStyle = own[style.shape].pattern;
    context.fill();
  }

  function markers(context, { color, size, symbol, line, angleref }, xs, ys) {
    Object.assign(context, { fillStyle: color, strokeStyle: line.color, lineWidth: line.width });
    xs.forEach((x, i) => {
      if (x === null) return;
      const angle = angleref && i ? Math.atan2(ys[i] - ys[i - 1], x - xs[i - 1]) : 0;
      LD.symbols.trace(context, symbol, x, ys[i], (size[i] ?? size) / 2, angle);
      if (color !== CLEAR) context.fill();
      if (line.width) context.stroke();
    });
  }

  const pixels = (values, scale) => values.map((value) => (value === null ? null : scale(value)));

  // A crowd that has not moved is painted once, then stamped. Returns whether it was.
  function stampCrowd(context, trace, to) {
    const { width, height } = context.canvas;
    const key = to.key + width + JSON.stringify(trace.marker);
    const seen = crowds.get(trace.x)?.key === key;
    if (!seen) crowds.set(trace.x, { key });
    if (trace.x.length <= CROWD[seen ? "again" : "first"]) return false;
    const crowd = crowds.get(trace.x);
    if (!crowd.canvas) {
      crowd.canvas = new OffscreenCanvas(width, height);
      const own = crowd.canvas.getContext("2d");
      own.setTransform(context.getTransform());
      markers(own, trace.marker, pixels(trace.x, to.x), pixels(trace.y, to.y));
    }
    context.drawImage(crowd.canvas, 0, 0, width / devicePixelRatio, height / devicePixelRatio);
    return true;
  }

  function mark(context, trace, layout, to) {
    const { mode, line, marker } = trace;
    context.globalAlpha = trace.opacity ?? 1;
    if (trace.meta?.points !== undefined && stampCrowd(context, trace, to)) return;
    const [xs, ys] = [pixels(trace.x, to.x), pixels(trace.y, to.y)];
    if (trace.fill || line) outline(context, xs, ys);
    if (trace.fillpattern) hatch(context, trace.fillpattern, to.box);
    else if (trace.fill) {
      context.fillStyle = trace.fillcolor;
      context.fill();
    }
    if (line) {
      Object.assign(context, { strokeStyle: line.color, lineWidth: line.width, lineJoin: "round" });
      context.setLineDash(line.dash === "solid" ? [] : line.dash.split(",").map(parseFloat));
      context.stroke();
      context.setLineDash([]);
    }
    if (mode.includes("text")) {
      const [up, across] = trace.textposition.split(" ");
      const [font, gap] = [trace.textfont, marker.size ? marker.size / 1.6 + 1 : 0];
      const drop = 0.75 * font.size + SIGN[up] * gap + ((SIGN[up] - 1) * font.size) / 2;
      trace.text.forEach((text, i) => {
        write(context, text, xs[i] + SIGN[across] * gap, ys[i] + drop, font, ALIGN[across], layout);
      });
    } else if (marker) markers(context, marker, xs, ys);
  }

  // Returns the scales, which turn coordinates into pixels and back.
  LD.paint = (canvas, { data, layout }, width, height) => {
    const [wide, high] = [width, height].map((side) => Math.round(side * devicePixelRatio));
    if (canvas.width !== wide || canvas.height !== high) Object.assign(canvas, { width: wide, height: high });
    const context = canvas.getContext("2d", { alpha: false });
    const to = scales(layout, width, height);
    context.save();
    context.scale(devicePixelRatio, devicePixelRatio);
    context.fillStyle = layout.paper_bgcolor;
    context.fillRect(0, 0, width, height);
    axes(context, layout, to);
    context.beginPath();
    context.rect(to.box.left, to.box.top, to.box.width, to.box.height);
    context.clip();
    for (const trace of data) if (trace.x.length) mark(context, trace, layout, to);
    context.restore();
    return to;
  };
}
