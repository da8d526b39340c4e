"""Dragging beside a 3-D view: the held point keeps up, and 3-D updates do not queue."""

from collections.abc import Iterator

from benchmarks import servers
from benchmarks.browser import browser, frame_rate, last_point, pressed
from benchmarks.rows import Row

_SECONDS = 4
_WATCH = """
    const [react, counts] = [Plotly.react, (probe.space = { open: 0, most: 0, all: 0 })];
    Plotly.react = (node, figure) => {
      if (!figure.layout.scene) return react(node, figure);
      counts.all++;
      counts.most = Math.max(counts.most, ++counts.open);
      return react(node, figure).finally(() => counts.open--);
    };
    let held;
    LD.on("drawn", () => (held = LD.viewer.scene.points[LD.viewer.held]));
    probe.following = probe.changes(() => held, arguments[0]);"""


def measure() -> Iterator[Row]:
    with servers.playground() as server, browser(server) as page:
        display = frame_rate(page.open("lab=lifting&map=bowl&preset=rings&n=200"))
        with pressed(page, last_point(page)) as mouse:
            page.js(_WATCH, _SECONDS)
            mouse.circle(_SECONDS)
            following = page.js("return probe.following")
            during = page.js("return probe.space.all")
        counts = page.settle().js("return probe.space")
    yield Row("Lifting: moves of the held point against frame rate", following, display, "/s")
    yield Row("Lifting: 3-D updates during the drag", during / _SECONDS, unit="/s")
    yield Row("Lifting: most 3-D updates under way at once", counts["most"], most=1)
    yield Row("Lifting: 3-D updates after the release", counts["all"] - during, most=2)
