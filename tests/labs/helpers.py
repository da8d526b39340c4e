"""Scenes and frames for the labs' tests."""

from dataclasses import replace

import numpy as np

from playground import Scene, preset
from playground._labs import LABS
from playground._labs.kit import Choice, Picks, Toggle
from playground._render.render import Rendering


def scene_of(lab, X, y, *, step=None, **knobs):
    X = np.array(X, dtype=float).reshape(len(y), -1) if len(y) else np.empty((0, 2))
    names = sorted(set(y))
    points = [[*[*row, 0.0][:2], names.index(k)] for row, k in zip(X.tolist(), y, strict=True)]
    return Scene(lab=lab, classes=names, points=points, knobs=knobs, step=step)


def preset_in(lab, name, *, step=None, **knobs):
    return preset(name, lab=lab).replace(knobs=knobs, step=step)


def showing(knob):
    """The other knobs' values that make this one show."""
    return {name: next(iter(values)) for name, values in knob.when.items()}


def modes(lab):
    """The default knobs, then each option of each choice, with whatever makes it show."""
    yield {}
    for knob in LABS[lab].knobs:
        if isinstance(knob, Choice):
            yield from (showing(knob) | {knob.id: o} for o in knob.options if o != knob.default)


def settings(lab):
    """Each mode, then each switch turned and every pick made."""
    yield from modes(lab)
    for knob in LABS[lab].knobs:
        if isinstance(knob, Toggle):
            yield showing(knob) | {knob.id: not knob.default}
        elif isinstance(knob, Picks):
            yield showing(knob) | {knob.id: list(knob.options)}


def frame_of(scene, *, live=False, aliases=True):
    rendering = Rendering(scene, live=live)
    frame = rendering.current()
    return replace(frame, numbers=rendering.numbers(frame)) if aliases else frame


def code_of(scene):
    """The lines of the frame's script, which need X, y, np and core."""
    return "\n".join(frame_of(scene).script().lines)


def points_of(traces, name):
    """The coordinates of every mark with this name or uid, without the gaps."""
    found = [t for t in traces if t.get("name") == name]
    assert found, f"no mark is named {name}"
    points = np.vstack([np.column_stack([np.ravel(t[a]) for a in "xyz" if a in t]) for t in found])
    return points[~np.isnan(points).any(axis=1)]


def inside(outline, points):
    """By the edges that a ray to the right crosses. Gaps part the outline's loops."""
    crossed = np.zeros(len(points), dtype=int)
    for loop in np.split(outline, np.flatnonzero(np.isnan(outline[:, 0]))):
        corners = loop[~np.isnan(loop[:, 0])]
        for (ax, ay), (bx, by) in zip(corners, np.roll(corners, -1, axis=0), strict=True):
            if ay != by:
                x, y = points.T
                crossed += ((ay > y) != (by > y)) & (x < ax + (y - ay) * (bx - ax) / (by - ay))
    return crossed % 2 == 1
