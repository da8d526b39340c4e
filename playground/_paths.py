"""Where assets/ and datasets/ are: inside the package once installed, beside it in a checkout."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent
_ROOT = _PACKAGE / "_bundled" if (_PACKAGE / "_bundled").is_dir() else _PACKAGE.parent

ASSETS = _ROOT / "assets"
DATASETS = _ROOT / "datasets"
