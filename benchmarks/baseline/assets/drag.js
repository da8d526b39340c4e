// Drags the last point, with one request in flight, and counts painted replies as the playground does.
"use strict";
{
  let [points, asking, wanted, fresh, listening] = [null, true, null, false, false];

  function ask() {
    if (asking || !wanted) return;
    window.dash_clientside.set_props("points", { data: points.with(-1, [...wanted, points.at(-1)[2]]) });
    [asking, wanted] = [true, null];
  }

  function move({ buttons, clientX, clientY }) {
    if (!buttons) return;
    const { left, top, width, height } = document.getElementById("plane").getBoundingClientRect();
    wanted = [10 * ((clientX - left) / width - 0.5), 10 * (0.5 - (clientY - top) / height)];
    ask();
  }

  function painted() {
    const { dataset } = document.getElementById("plane");
    if (fresh) Object.assign(dataset, { drawn: Number(dataset.drawn ?? 0) + 1, busy: false });
    fresh = false;
  }

  function listen() {
    const graph = document.querySelector("#plane .js-plotly-plot");
    if (!graph?.on) return void requestAnimationFrame(listen);
    graph.on("plotly_afterplot", painted);
    if (graph.querySelector(".point")) painted();
    addEventListener("pointermove", move, true);
  }

  window.baseline = {
    answered(sent) {
      [points, asking, fresh] = [sent, false, true];
      if (!listening) listen();
      listening = true;
      ask();
    },
  };
}
