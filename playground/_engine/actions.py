"""The edits that need Python: presets, lab switches, buttons and dragged handles."""

from collections.abc import Callable, Mapping
from typing import Any
from urllib.parse import parse_qsl

import numpy as np

from playground._draw.window import Window
from playground._labs import lab_named
from playground._labs.kit import Button, Change, Unfit
from playground._labs.kit.knobs import is_number
from playground._limits import MAX_COORDINATE, SceneError, excerpt
from playground._render.render import Rendering
from playground._scene import Scene, link, scaling_of, shown_points, stored_points
from playground._sources.addresses import from_query, opening, preset, with_all_columns

Action = Mapping[str, Any]


def perform(scene: Scene | None, action: object) -> Scene:
    name = action.get("do") if isinstance(action, dict) else None
    if not isinstance(action, dict) or not isinstance(name, str):
        raise SceneError('An action must be an object with a "do".')
    if name == "open":
        return _open(action.get("query", ""), action.get("fragment", ""))
    if name not in _EDITS or scene is None:
        raise SceneError(f'The action "{excerpt(name)}" is unknown, or needs a scene.')
    try:
        return _EDITS[name](scene, action)
    except Unfit as unfit:
        raise SceneError(f"{unfit.headline} {unfit.detail}".strip()) from None


def _open(query: object, fragment: object) -> Scene:
    if not isinstance(query, str) or not isinstance(fragment, str):
        raise SceneError('An address must be given as text, in "query" and "fragment".')
    if fragment.startswith(link.PREFIX):
        return Scene.from_link(fragment)
    return from_query(dict(parse_qsl(query.removeprefix("?"))))


def _load_preset(scene: Scene, action: Action) -> Scene:
    sample = {key: action[key] for key in ("n", "noise", "seed") if key in action}
    fresh = preset(action.get("preset", ""), lab=scene.lab, **sample)
    lab = lab_named(scene.lab)
    if sample:
        pair = scene.pair if scene.classes == fresh.classes else None
        fresh = fresh.replace(
            window=scene.window, home=scene.home, scaling=scene.scaling, pair=pair
        )
    return fresh.replace(
        # What was placed for one preset's points suits another sample of them, and no other.
        knobs=scene.knobs if sample else lab.unplaced(scene.knobs),
        step=fresh.step if lab.restarts else scene.step,
        notation=scene.notation,
        working=scene.working,
        camera=scene.camera if sample else None,
    )


def _switch_lab(scene: Scene, action: Action) -> Scene:
    lab = action.get("lab", "")
    camera = action.get("camera", scene.camera)
    switched = scene.replace(lab=lab, knobs=action.get("knobs", {}), camera=camera)
    if action.get("untouched"):
        fresh = opening(lab, switched.knobs)
        return fresh.replace(notation=scene.notation, camera=camera, working=switched.working)
    return with_all_columns(switched)


def _fit_window(scene: Scene, _: Action) -> Scene:
    return scene.replace(window=Window.around(shown_points(scene)))


def _standardise(scene: Scene, _: Action) -> Scene:
    """The means and deviations are taken once, so that later edits do not move the axes."""
    scene = scene.replace(knobs=lab_named(scene.lab).unplaced(scene.knobs))
    if scene.scaling or not len(scene.points):
        return scene.replace(scaling=None, window=None)
    rendering, places = Rendering(scene), scene.points[:, :2]
    if rendering.holds_out():
        places = rendering.training_points()
    return scene.replace(scaling=scaling_of(places), window=None)


def _press(scene: Scene, action: Action) -> Scene:
    rendering = Rendering(scene)
    for knob in rendering.lab.knobs:
        if isinstance(knob, Button) and knob.id == action.get("knob"):
            with rendering.explained():
                return _changed(rendering, knob.press(rendering.context))
    raise SceneError(f"The {rendering.lab.title} lab has no such button.")


def _drag(scene: Scene, action: Action) -> Scene:
    rendering, handle, to = Rendering(scene, live=True), action.get("handle"), action.get("to")
    place = isinstance(to, list) and len(to) == 2 and all(is_number(v, MAX_COORDINATE) for v in to)
    if not place or not isinstance(handle, str):
        raise SceneError('A drag needs a "handle" and a place to go "to".')
    try:
        with rendering.explained():
            change = rendering.lab.drag(rendering.context, handle, np.array(to, dtype=float))
    except (LookupError, ValueError):
        # An edit ahead of this one in the queue can take a handle away.
        if handle in (known.id for known in rendering.frame(rendering.step).handles):
            raise
        raise SceneError("That handle is no longer on the plane.") from None
    return _changed(rendering, change)


def _changed(rendering: Rendering, change: Change) -> Scene:
    scene, points = rendering.scene, rendering.scene.points
    if change.lab:
        return scene.replace(lab=change.lab, knobs=change.knobs)
    if change.moved is not None:
        points = points.copy()
        points[rendering.context.rows, :2] = stored_points(scene, change.moved)
    if change.added is not None:
        places, labels = change.added
        points = np.vstack([points, np.column_stack([stored_points(scene, places), labels])])
    step = -1 if rendering.lab.restarts and change.camera is None else scene.step
    return scene.replace(
        points=points,
        knobs={**scene.knobs, **change.knobs},
        step=step if change.step is None else change.step,
        camera=change.camera or scene.camera,
    )


_EDITS: dict[str, Callable[[Scene, Action], Scene]] = {
    "preset": _load_preset,
    "lab": _switch_lab,
    "fit": _fit_window,
    "standardise": _standardise,
    "press": _press,
    "drag": _drag,
}
