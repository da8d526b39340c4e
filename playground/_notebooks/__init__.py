"""The starter notebooks, and copying them out with the data that they read."""

from collections.abc import Callable
from pathlib import Path

from playground._limits import SceneError
from playground._paths import DATASETS

_DATA = ("breast_cancer.csv", "iris.csv", "README.md")


def write_notebooks(folder: Path, say: Callable[[str], None]) -> None:
    """A file that is already there may hold a student's work, so it is never replaced."""
    notebooks = sorted(Path(__file__).parent.glob("*.ipynb"))
    sources = {folder / notebook.name: notebook for notebook in notebooks}
    sources |= {folder / "data" / name: DATASETS / name for name in _DATA}
    try:
        (folder / "data").mkdir(parents=True, exist_ok=True)
        for target, source in sources.items():
            if _copy_if_new(source, target):
                say(f"Wrote {target}")
            else:
                say(f"Kept {target}, which was already there")
    except OSError as error:
        raise SceneError(f"Cannot write in “{folder}”: {error.strerror}.") from None


def _copy_if_new(source: Path, target: Path) -> bool:
    content = source.read_bytes()
    try:
        with target.open("xb") as file:
            file.write(content)
    except FileExistsError:
        return False
    return True
