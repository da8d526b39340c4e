// A figure as an SVG or PNG file. Plotly draws it afresh, so it has whatever the live layer carries.
"use strict";
{
  const PNG_SCALE = 3;
  const FONTS = { 400: "text.woff2", "600 700": "text-bold.woff2" };

  // A picture cannot reach the page's fonts, so it carries its own.
  async function fontFaces() {
    const face = async ([weight, file]) => {
      const bytes = new Uint8Array(
        await (await fetch(`${LD.config.root}assets/fonts/${file}`)).arrayBuffer(),
      );
      const data = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
      return `@font-face{font-family:"Playground Text";font-weight:${weight};src:url(data:font/woff2;base64,${data})}`;
    };
    return (await Promise.all(Object.entries(FONTS).map(face))).join("");
  }

  // Away from the page, the classes need naming in the picture itself.
  function withLegend({ data, layout, config }) {
    const named = data.map((trace) => ({ ...trace, showlegend: trace.meta?.points !== undefined }));
    const bgcolor = layout.paper_bgcolor.replace("rgb(", "rgba(").replace(")", ",0.78)");
    const legend = { x: 0.99, y: 0.9, xanchor: "right", yanchor: "top", traceorder: "normal", bgcolor };
    return {
      data: named,
      layout: { ...layout, legend, showlegend: named.some((trace) => trace.showlegend) },
      config,
    };
  }

  async function svg(figure) {
    const Plotly = await LD.plotly();
    // A redraw that is due comes first.
    await new Promise(requestAnimationFrame);
    if (!figure.excuse.hidden) throw new Error(figure.excuse.textContent);
    const [width, height] = figure.size;
    const options = { format: "svg", width, height, imageDataOnly: true };
    const markup = await Plotly.toImage(withLegend(figure.forPlotly(figure.figure)), options);
    return new Blob([markup.replace(/<\/svg>\s*$/, `<style>${await fontFaces()}</style></svg>`)], {
      type: "image/svg+xml",
    });
  }

  async function png(figure) {
    const image = LD.element("img", { src: URL.createObjectURL(await svg(figure)) });
    await image.decode().finally(() => URL.revokeObjectURL(image.src));
    const canvas = new OffscreenCanvas(PNG_SCALE * image.width, PNG_SCALE * image.height);
    canvas.getContext("2d").drawImage(image, 0, 0, canvas.width, canvas.height);
    return canvas.convertToBlob();
  }

  LD.picture = { svg, png };
}
