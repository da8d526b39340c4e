"""The licences of all that a site holds, as one text."""

import re
import zipfile
from collections.abc import Iterator, Mapping
from importlib import metadata
from pathlib import Path

from playground._paths import ASSETS, DATASETS
from playground._site.packages import PYODIDE, Package

_TEXTS = Path(__file__).with_name("licences")
_NOTICE = re.compile(r"\.dist-info/(.*/)?[^/]*(LICEN[CS]E|COPYING|NOTICE)")


def licences(archives: Mapping[Package, Path]) -> str:
    rule = "=" * 80
    return "\n".join(f"{rule}\n{title}\n{rule}\n\n{text}\n" for title, text in _parts(archives))


def _parts(archives: Mapping[Package, Path]) -> Iterator[tuple[str, str]]:
    yield "Linear Discriminants, and parts under the MIT licence", _read(_TEXTS / "MIT.txt")
    yield "The data sets", _read(DATASETS / "README.md")
    for path in sorted(ASSETS.glob("fonts/LICENSE-*.txt")):
        yield f"The font {path.stem.removeprefix('LICENSE-')}", _read(path)
    source = f"https://github.com/pyodide/pyodide/tree/{PYODIDE.version}"
    yield f"{PYODIDE}, whose source is at {source}", _read(_TEXTS / "MPL-2.0.txt")
    yield "Python, with some of its library compiled to byte code", _read(_TEXTS / "Python.txt")
    for package, archive in archives.items():
        if package != PYODIDE:
            with zipfile.ZipFile(archive) as wheel:
                for name in filter(_NOTICE.search, wheel.namelist()):
                    yield f"{package}: {name.partition('/')[2]}", wheel.read(name).decode()
    # plotly.js is copied from the installed package.
    for file in metadata.files("plotly") or ():
        if _NOTICE.search(file.as_posix()) or file.name.endswith(".js.LICENSE.txt"):
            yield f"plotly {metadata.version('plotly')}: {file.name}", file.read_text("utf-8")


def _read(path: Path) -> str:
    return path.read_text("utf-8")
