"""A site's index.html: the served page's frame as plain HTML, with its scripts and styles."""

from collections.abc import Mapping
from pathlib import Path

from playground._engine.config import page_config
from playground._paths import ASSETS
from playground._scene.documents import to_json
from playground._site.files import Files
from playground._site.shapes import SiteConfig
from playground._web import static
from playground._web.layout import TITLE, VIEWPORT, frame
from playground._web.parts import Site
from playground._web.plain_html import plain_html

_SITE_MODULES = Path(__file__).with_name("page")
_SERVER_MODULES = ("edit/app/dash.js", "edit/app/server.js")


def index_page(files: Files, config: SiteConfig, site: Site) -> str:
    """Adds to `files` all that the page names."""
    assets = _assets()
    root = files.add_folder("page", {f"assets/{name}": file for name, file in assets.items()})
    folder = f"{root}/assets"
    bootstrap = files.add("bootstrap", "css", static.contents("bootstrap.css"))
    plotly = files.add("plotly", "js", static.contents("plotly.js"))
    tags = static.page_tags(
        f"{folder}/{static.SCRIPTS}", [bootstrap, f"{folder}/css/{static.STYLES}"]
    )
    # The entry blocks painting, or the frame would flash by in the wrong theme and shape.
    return f"""<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="UTF-8">
<meta name="viewport" content="{VIEWPORT}">
<title>{TITLE}</title>
<link rel="icon" href="data:,">
{tags}
<script type="module" blocking="render">import "#site/main.js";</script>
</head>
<body>
{plain_html(frame(site))}
{_json_element("page-config", page_config(f"{root}/", plotly, None))}
{_json_element("site-config", config)}
</body>
</html>
"""


def _assets() -> dict[str, bytes]:
    modules = {name: text for name, text in static.modules().items() if name not in _SERVER_MODULES}
    modules |= {
        f"site/{path.name}": path.read_bytes() for path in sorted(_SITE_MODULES.glob("*.js"))
    }
    assets = {static.SCRIPTS: static.in_one_script(modules)}
    assets |= {f"fonts/{path.name}": path.read_bytes() for path in ASSETS.glob("fonts/*.woff2")}
    # One folder deep, like the sheets that it is made of, whose addresses of fonts are relative.
    assets[f"css/{static.STYLES}"] = static.contents(static.STYLES)
    return assets


def _json_element(name: str, value: Mapping[str, object]) -> str:
    """Without a "<", no text in the value can end the element."""
    text = to_json(value).replace("<", r"\u003c")
    return f'<script id="{name}" type="application/json">{text}</script>'
