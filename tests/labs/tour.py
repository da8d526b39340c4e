"""Scenes that between them show all that a lab can: each setting, at three of its frames."""

from contextlib import suppress
from itertools import product

from playground import preset
from playground._engine.actions import perform
from playground._labs import LABS
from playground._labs.kit import Button
from playground._limits import SceneError
from playground._render.render import Rendering
from tests.labs.helpers import settings

# Knobs that only matter together, or at a value of their own.
_TOGETHER = {
    "multiclass": ("scheme", "learner"),
    "lifting": ("map", "learner"),
    "basis": ("basis", "learner"),
}
_TYPED = {
    "fisher": [("slanted", {"shift": [0.7]}), ("slanted", {"direction": "hand", "angle": 200})],
    "margin": [
        ("gap", {"line": "widest", "ends": [-3, 3, 3, -2]}),
        ("gap", {"view": "lagrange", "tilt": 0}),
        ("overlap", {"line": "widest"}),
        ("overlap", {"line": "widest", "slack": "soft"}),
        ("rings", {"line": "widest", "kernel": "polynomial", "view": "errors"}),
        ("wave", {"line": "widest", "kernel": "gaussian", "slack": "soft"}),
    ],
    "dimensions": [
        ("digits-3-8", {"view": "drawing", "drawing": [30, 20, 70, 20, 40, 80]}),
        ("wine", {"along": "columns", "across": 3, "standardise": True, "rows": 40, "columns": 5}),
    ],
    "gaussian": [("circle", {}), ("ellipse", {"priors": "set", "prior": 0.8})],
    "logistic": [
        ("valley", {"view": "confusion", "threshold": 0.2, "penalty": 1}),
        ("and", {"line": "hand"}),
    ],
    "multiclass": [
        ("pinwheel", {"by_hand": True, "lines": [0, 0, 1, 1]}),
        ("three", {"scheme": "machine", "view": "chord"}),
    ],
}


def scenes(lab):
    knobs = {knob.id: knob for knob in LABS[lab].knobs}
    first = LABS[lab].presets[0]
    cases = [*product([first, "three"], settings(lab)), *_TYPED.get(lab, [])]
    cases += [(name, {}) for name in (*LABS[lab].presets, "and", "xor-table", "penguins")]
    if names := _TOGETHER.get(lab):
        for values in product(*(knobs[name].options for name in names)):
            suited = knobs[names[0]].presets.get(values[0], first)
            cases.append((suited, dict(zip(names, values, strict=True))))
    yield from (preset(name, lab=lab).replace(knobs=chosen) for name, chosen in cases)
    for knob in knobs.values():
        if isinstance(knob, Button):
            with suppress(SceneError):
                pressed = perform(preset(first, lab=lab), {"do": "press", "knob": knob.id})
                if pressed.lab == lab:
                    yield pressed.replace(points=pressed.points[3:])


def frames(scene):
    """The scene at its first, middle and last frames, and as it is left when its run is over."""
    story = Rendering(scene).story
    length = story.length
    steps = {0, length // 2, length - 1}
    if story.result:
        steps.add(-1)
    return [scene.replace(step=step) for step in sorted(steps)]
