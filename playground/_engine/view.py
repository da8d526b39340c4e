"""`render`: a scene as figures and words, for notebooks, exports and tests."""

import json
from collections.abc import Mapping
from functools import cached_property
from html import escape
from typing import TYPE_CHECKING, Any

from playground._draw.images import with_images
from playground._engine.own_lab import in_own_lab
from playground._export import scene_page
from playground._learner.given import Given, playing
from playground._render.render import Rendering
from playground._scene import Scene, packed
from playground._scene.documents import to_json

if TYPE_CHECKING:
    import plotly.graph_objects as go


class View:
    """What the page shows for a scene at its step."""

    def __init__(self, scene: Scene, _given: Given | None = None) -> None:
        self._given = _given
        with playing(_given):
            self._rendering = Rendering(scene)
        self._frame = self._rendering.current()

    @property
    def status(self) -> str:
        """The sentence that says what the picture shows."""
        return f"{self._frame.headline} {self._frame.detail}".strip()

    @property
    def numbers(self) -> Mapping[str, float]:
        """The quantities on screen, unrounded."""
        return self._rendering.numbers(self._frame)

    @cached_property
    def figures(self) -> tuple["go.Figure", ...]:
        """The plane, then the second space and the companion where the lab has them."""
        import plotly.graph_objects as go

        # Through JSON, so that the gaps in paths are None and not NaN.
        frame, _, _ = self._rendering.unfolded(self._frame)
        drawn = {name: with_images(f) for name, f in self._rendering.figures(frame).items()}
        figures: dict[str, Any] = json.loads(to_json(drawn))
        camera = packed(self._rendering.scene)["camera"]
        for name, figure in figures.items():
            figure["layout"]["template"] = "none"
            if name != "companion":
                figure["layout"] |= {"width": 600, "height": 600}
            if camera and "scene" in figure["layout"]:
                figure["layout"]["scene"]["camera"] = camera
        return tuple(go.Figure(figure) for figure in figures.values())

    def to_html(self) -> str:
        """A whole page that plays the run, and needs no server or network."""
        with playing(self._given):
            return scene_page(self._rendering.scene).decode()

    def _repr_html_(self) -> str:
        # In a frame, the page's styles, ids and keys stay apart from the notebook's.
        return (
            f'<iframe title="{escape(self.status)}" sandbox="allow-scripts" '
            f'style="width:100%;height:680px;border:0" srcdoc="{escape(self.to_html())}"></iframe>'
        )

    def __repr__(self) -> str:
        return f"<View: {self.status}>"


def render(scene: Scene, learner: Any = None) -> View:
    """With a learner, the scene's points are shown in a lab that plays it."""
    if not isinstance(scene, Scene):
        raise TypeError("render takes a Scene, such as playground.preset('blobs').")
    if learner is None:
        return View(scene)
    given = Given(learner)
    return View(in_own_lab(scene, given), given)
