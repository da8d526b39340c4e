"""The lab that plays a user's own learner. It is not among `LABS`: it needs one to be given."""

from dataclasses import replace
from functools import partial

from playground._labs.kit import Button, Change, Choice, Lab, Toggle
from playground._labs.kit.learners import ALIASES, LEARNERS, titles
from playground._labs.own.story import NAMES, show, show_without_learner
from playground._learner.given import Given, now_playing

_METHODS = {**titles(LEARNERS), "none": "Nothing"}
_METHODS_BY_NAME = {"perceptron": "perceptron", "fisher": "fisher", "lda": "shared"}

LAB = Lab(
    id="learner",
    title="Your code",
    presets=("blobs", "overlap", "cigars", "moons", "three", "empty"),
    knobs=(
        Choice("beside", "Compare with", "logistic", options=_METHODS, aliases=ALIASES),
        Toggle("signs", "Give y as −1 and +1, not 0 and 1", False, more=True),
        Button("leave", "Open the points in Compare", press=lambda _: Change(lab="compare")),
    ),
    names=NAMES,
    show=show_without_learner,
    hint="Drag a point across the boundary. Your code runs again as it moves.",
    restarts=True,
)


def lab_now() -> Lab:
    given = now_playing()
    if given is None:
        return LAB
    return replace(LAB, show=partial(show, given), two_classes=not given.is_estimator)


def knobs_for(given: Given) -> dict[str, str]:
    """A function that is named after one of our methods opens beside it."""
    for word, method in _METHODS_BY_NAME.items():
        if word in given.name.lower():
            return {"beside": method}
    return {}
