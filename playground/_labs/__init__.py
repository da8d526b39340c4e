"""The labs, in the order of their tabs. Each module or package here has one `LAB`."""

from importlib import import_module

from playground._labs.kit import Lab
from playground._limits import SceneError, excerpt

_ORDER = (
    "geometry",
    "perceptron",
    "fisher",
    "gaussian",
    "logistic",
    "multiclass",
    "lifting",
    "basis",
    "margin",
    "dimensions",
    "compare",
)
LABS: dict[str, Lab] = {name: import_module(f"{__name__}.{name}").LAB for name in _ORDER}
FIRST_LAB = "perceptron"
# It plays a user's own learner, and has a tab only in an app that was given one.
OWN_LAB = "learner"


def lab_named(name: object) -> Lab:
    if isinstance(name, str) and name == OWN_LAB:
        return import_module(f"{__name__}.own").lab_now()
    if not isinstance(name, str) or name not in LABS:
        raise SceneError(f'There is no lab "{excerpt(name)}". The labs are {", ".join(LABS)}.')
    return LABS[name]
