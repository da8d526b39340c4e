"""One HTML file that plays scenes with the page's own scripts, and needs no server or network."""

import base64
import re
from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass, field
from functools import cache
from html import escape
from importlib.resources import files
from pathlib import Path
from string import Template
from typing import Any

from playground._export.gestures import without_requests
from playground._labs import lab_named
from playground._paths import ASSETS
from playground._render.render import Rendering
from playground._render.staging import Staging
from playground._render.wire import STYLE, describe
from playground._scene import Scene, to_document
from playground._scene.documents import to_json
from playground._wire import page_shapes, shapes

_HERE = Path(__file__).parent
_FONT = re.compile(r'url\("\.\./(fonts/[\w-]+\.woff2)"\)')


@dataclass(frozen=True)
class Slide:
    """A scene, with the parts and the words to show."""

    scene: Scene
    _: KW_ONLY
    staging: Staging = field(default_factory=Staging)
    reference: str = ""
    play: bool = False


def page(title: str, slides: Sequence[Slide]) -> bytes:
    """Each run is made and written in turn, and kept only as bytes, so memory follows the file."""
    before, after = _read(_HERE / "page.html").split("$config")
    pieces = [f'{{"style":{to_json(STYLE)},"slides":['.encode()]
    for i, slide in enumerate(slides):
        # Without a "<", no name can end the element that holds the JSON.
        pieces += [
            b"," if i else b"",
            to_json(_described(slide)).encode().replace(b"<", rb"\u003c"),
        ]
    head, tail = (
        Template(part).substitute(_machinery(), title=escape(title)).encode()
        for part in (before, after)
    )
    return b"".join([head, *pieces, b"]}", tail])


def scene_page(scene: Scene) -> bytes:
    return page(f"Linear Discriminants: {lab_named(scene.lab).title}", [Slide(scene)])


def _described(slide: Slide) -> page_shapes.Slide:
    view = describe(Rendering(slide.scene), whole_run=True, staging=slide.staging)
    _drop_requests(view, slide.staging)
    return {
        "reference": slide.reference,
        "play": slide.play,
        "scene": to_document(slide.scene.replace(table=None)),  # The page only plays the view.
        "view": view,
    }


def _drop_requests(view: shapes.View, staging: Staging) -> None:
    """From the lab's own words. A lesson's have been seen to before they were set."""
    view["hint"] = ""
    view["notes"] = [said for said in map(without_requests, view["notes"]) if said]
    pool = [_without_request(item) for item in view["pool"]]
    view["pool"] = pool
    frames = list(view["frames"].values())
    if "result" in view:
        frames.append(view["result"])
    for frame in frames:
        frame["headline"] = without_requests(frame["headline"])
        frame["detail"] = without_requests(frame["detail"])
        # Where a step has no text, a line of the Working speaks in its place.
        if "text" in frame["told"] and "text" not in staging.words:
            spoken = pool[frame["told"]["text"]]
            spoken["runs"] = [(without_requests(text), *rest) for text, *rest in spoken["runs"]]


def _without_request(item: Any) -> Any:
    """A line of the Working or a label on the plane. The pool's items may be shared, so copy."""
    if "words" in item:
        return item | {"words": without_requests(item["words"])}
    if list(item.get("text", ())) == ["drag me"]:
        return item | {"text": [""]}
    return item


@cache
def _machinery() -> dict[str, str]:
    styles = [*sorted(ASSETS.glob("show/*.css")), _HERE / "page.css"]
    modules = {
        f"#show/{path.name}": _data_address(path, "text/javascript")
        for path in sorted(ASSETS.glob("show/*.js"))
    }
    return {
        "styles": _FONT.sub(_inlined_font, "\n".join(map(_read, styles))),
        "imports": to_json({"imports": modules}),
        "entry": _read(_HERE / "page.js"),
        "plotly": files("plotly").joinpath("package_data/plotly.min.js").read_text("utf-8"),
    }


def _inlined_font(match: re.Match[str]) -> str:
    address = _data_address(ASSETS / match[1], "font/woff2")
    return f'url("{address}")'


def _data_address(path: Path, kind: str) -> str:
    return f"data:{kind};base64,{base64.b64encode(path.read_bytes()).decode()}"


def _read(path: Path) -> str:
    return path.read_text("utf-8")
