"""Frames painted while a 2-D run plays, and the requests made meanwhile."""

from collections.abc import Iterator

from benchmarks import servers
from benchmarks.browser import browser, frame_rate
from benchmarks.drag import query, sized_preset
from benchmarks.rows import Row
from playground import preset
from playground._labs import LABS
from playground._render.render import Rendering

_PLAY = """
    const posts = probe.posts;
    let paints = 0;
    LD.on("drawn", () => paints++);
    return LD.player.play()
      .then(() => probe.changes(() => paints, 1.5, () => LD.player.moving))
      .then((rate) => [rate, probe.posts - posts]);"""


def plays_in_2d(lab: str) -> bool:
    rendering = Rendering(preset(sized_preset(lab), lab=lab, n=200))
    figures = rendering.figures(rendering.frame(0)).values()
    return rendering.story.length > 1 and not any("scene" in f["layout"] for f in figures)


def measure() -> Iterator[Row]:
    with servers.playground() as server, browser(server) as page:
        display, requests = frame_rate(page.open()), 0
        for lab in filter(plays_in_2d, LABS):
            for n in (200, 2_000):
                rate, posts = page.open(query(lab, n)).js(_PLAY)
                requests += posts
                what = f"Playback, {LABS[lab].title}, {n:,} points: against frame rate"
                yield Row(what, rate, display, "/s", least=0.9)
        yield Row("Playback: requests to the server", requests, most=0)
