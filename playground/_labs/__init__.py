"""The labs, in the order of their tabs. Each module or package here has one `LAB`."""

from importlib import import_module
from importlib.util import find_spec

from playground._labs.kit import Lab
from playground._limits import SceneError

_ORDER = (
    *("geometry", "perceptron", "fisher", "gaussian", "logistic"),
    *("multiclass", "lifting", "basis", "compare"),
)
_MODULES = [f"{__name__}.{name}" for name in _ORDER]
LABS: dict[str, Lab] = {
    lab.id: lab for lab in (import_module(name).LAB for name in _MODULES if find_spec(name))
}
FIRST_LAB = "perceptron"


def lab_named(name: object) -> Lab:
    if not isinstance(name, str) or name not in LABS:
        raise SceneError(f'There is no lab "{str(name)[:40]}". The labs are {", ".join(LABS)}.')
    return LABS[name]
