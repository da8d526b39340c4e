"""One HTML page with every failed check: its expected, actual and difference pictures."""

import base64
import html
import io
import shutil
from pathlib import Path

FOLDER = Path(__file__).parents[2] / "visual-report"
_HEAD = """<!DOCTYPE html><meta charset="utf-8"><title>Failed visual checks</title>
<style>body{font-family:sans-serif} figure{display:inline-block;width:32%;margin:.5%}
img{width:100%;border:1px solid #999}</style><h1>Failed visual checks</h1>"""


def clear():
    shutil.rmtree(FOLDER, ignore_errors=True)


def add(name, problems, pictures, folder=FOLDER):
    """Each failure is a file of its own, so that parallel runs do not overwrite each other."""
    (folder / "parts").mkdir(parents=True, exist_ok=True)
    items = "".join(f"<li>{html.escape(problem)}" for problem in problems[:30])
    figures = "".join(_figure(caption, picture) for caption, picture in pictures.items())
    part = f"<h2>{html.escape(name)}</h2><ul>{items}</ul>{figures}"
    (folder / "parts" / f"{name}.html").write_text(part, "utf-8")
    parts = [path.read_text("utf-8") for path in sorted((folder / "parts").iterdir())]
    (folder / "index.html").write_text(_HEAD + "".join(parts), "utf-8")
    return folder / "index.html"


def _figure(caption, picture):
    png = io.BytesIO()
    picture.save(png, "PNG")
    source = f"data:image/png;base64,{base64.b64encode(png.getvalue()).decode()}"
    return (
        f'<figure><figcaption>{caption}</figcaption><img alt="{caption}" src="{source}"></figure>'
    )
