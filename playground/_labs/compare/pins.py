"""Pinned boundaries. A pin keeps the points and the methods, and so suits any kind of model."""

from contextlib import suppress

import numpy as np

from playground import core
from playground._labs.compare.model import Trial
from playground._labs.kit import Change, Context, Named, Unfit
from playground._labs.kit.calls import Call
from playground._labs.kit.learners import LEARNERS
from playground._limits import MAX_CLASSES

# The knob "pinned" holds a first release's pins, as a row for each class of each method: its place
# in this list, a point (a, b), and weights on 1, u, v, u², uv and v², with (u, v) = x − (a, b).
_RELEASED = ("perceptron", "least_squares", "fisher", "shared", "separate", "logistic")
RELEASED_ROW, RELEASED_ROWS = 9, len(_RELEASED) * MAX_CLASSES

Pins = dict[str, Call[core.Classifier]]


def pin(ctx: Context) -> Change:
    ctx.need_two_classes()
    trial = Trial(ctx)
    if not trial.entries:
        raise Unfit("There is no boundary to pin.", "Switch on a method that can fit these points.")
    points = _fitted_points(trial)
    return Change({"pinned": [], "pinned_points": points, "pinned_methods": list(trial.entries)})


def _fitted_points(trial: Trial) -> list[float]:
    return [*np.column_stack([trial.X, trial.y]).ravel().tolist()]


def fitted_points_have_changed(trial: Trial) -> bool:
    """Since the pin. A first release's pins keep no points, and so cannot tell."""
    then = list(trial.ctx.knobs["pinned_points"])
    return bool(then) and then != _fitted_points(trial)


def unpin(_: Context) -> Change:
    return Change({"pinned": [], "pinned_points": [], "pinned_methods": []})


def pinned(ctx: Context) -> Pins:
    rows = np.reshape(ctx.knobs["pinned_points"], (-1, 3))
    pins = {}
    labels = rows[:, 2].clip(0, MAX_CLASSES - 1).astype(int)
    points = Named("pinned[:, :2]", rows[:, :2]), Named("pinned[:, 2]", labels)
    calls = {name: LEARNERS[name].on(*points) for name in ctx.knobs["pinned_methods"]}
    for name, call in (_released(ctx) | calls).items():
        # Remembered, since a pin stays as it is while the points are dragged.
        recent = call.remembered()
        with suppress(core.FitError):
            _ = recent.fit
            pins[name] = recent
    return pins


def _released(ctx: Context) -> Pins:
    rows = np.reshape(ctx.knobs["pinned"], (-1, RELEASED_ROW))
    pins: Pins = {}
    for place, name in enumerate(_RELEASED):
        of_method = rows[rows[:, 0] == place][:MAX_CLASSES]
        if len(of_method) < 2:
            continue
        about, scores = of_method[0, 1:3], of_method[:, 3:]
        if scores[:, 3:].any():
            features = core.Polynomial(2, rescale=False, centre=about)
            pins[name] = Call(core.linear_machine, scores, features=features)
        else:
            biases = scores[:, 0] - scores[:, 1:3] @ about
            pins[name] = Call(core.linear_machine, np.column_stack([biases, scores[:, 1:3]]))
    return pins
