// Drags the last point, with one request in flight, and counts painted replies as the playground does.
"use strict";
{
  let [points, asking, wanted] = [null, true, null];

  function ask() {
    if (asking || !wanted) return;
    const data = { points: points.with(-1, [...wanted.place, points.at(-1)[2]]), moved: wanted.moved };
    window.dash_clientside.set_props("scene", { data });
    [asking, wanted] = [true, null];
  }

  function move({ buttons, clientX, clientY, timeStamp }) {
    if (!buttons) return;
    const { left, top, width, height } = document.getElementById("plane").getBoundingClientRect();
    const place = [10 * ((clientX - left) / width - 0.5), 10 * (0.5 - (clientY - top) / height)];
    wanted = { place, moved: timeStamp };
    ask();
  }

  // Each figure names the pointer event that it answers, since Plotly draws it some time later.
  function painted(graph) {
    const { dataset } = document.getElementById("plane");
    Object.assign(dataset, { moved: graph.layout.meta, drawn: Number(dataset.drawn ?? 0) + 1, busy: false });
  }

  function listen() {
    const graph = document.querySelector("#plane .js-plotly-plot");
    if (!graph?.querySelector(".point")) return void requestAnimationFrame(listen);
    graph.on("plotly_afterplot", () => painted(graph));
    painted(graph);
    addEventListener("pointermove", move, true);
  }

  window.baseline = {
    answered(scene) {
      if (!points) listen();
      [points, asking] = [scene.points, false];
      ask();
    },
  };
}
