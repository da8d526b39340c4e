"""For the lecturer: what to vary so that a task's answer varies, and a few variants with keys."""

import math
import random
import time
import unicodedata
from collections.abc import Iterator, Sequence
from itertools import islice

import numpy as np

from playground._draw import Array
from playground._draw.prose import QUANTITY
from playground._draw.window import Window
from playground._exercises.marking import Exercise, NumberExercise, exercise_on
from playground._exercises.variants import IN_VIEW, drawn_scenes, exercise
from playground._labs import lab_named
from playground._labs.kit.knobs import Number, Numbers
from playground._lessons.format import VERSION, lesson_from
from playground._lessons.reading import Unchecked
from playground._lessons.shapes import Step, Task, Vary
from playground._lessons.tasks import MOST_POINTS_IN_A_VARIED_SCENE, MOST_VARIED_POINTS
from playground._limits import SceneError
from playground._render.render import Rendering
from playground._render.screens import screens
from playground._scene import Scene, from_document, packed, shown_points
from playground._wire.work_shapes import Sample, Samples

_PROBES = 8  # scenes tried, to see whether the answer depends on something
_VALUES = 24  # in the list that a knob is given
_SURVEYED = 10
_SHOWN = 3
_MOST_SECONDS = 10
_NO_ANSWER = "This scene has no such quantity, so no answer would be right."


def proposal(task: Task, scene: Scene) -> tuple[Scene, Vary]:
    """All that the answer depends on and that can vary, with the scene made ready for it."""
    if len(scene.points) > MOST_POINTS_IN_A_VARIED_SCENE:
        raise SceneError(
            f"Only a scene of up to {MOST_POINTS_IN_A_VARIED_SCENE} points can vary, and this has "
            f"{len(scene.points):,}."
        )
    scene = _with_points_in_view(_with_knobs_written_out(scene))
    still: Vary = {"points": 0, "classes": 0, "units": _units(scene), "knobs": {}, "needs": []}
    written = exercise_on(task, scene)
    if not written.has_answer:
        raise SceneError(_NO_ANSWER)
    written_key = written.key()

    def matters(change: Vary) -> bool:
        scenes = islice(drawn_scenes(scene, change, variant=0), _PROBES)
        return any(exercise_on(task, drawn).key() != written_key for drawn in scenes)

    def those_that_matter(offers: Iterator[tuple[str, Sequence[object]]]) -> Vary:
        kept = {
            name: values for name, values in offers if matters({**still, "knobs": {name: values}})
        }
        return {**still, "knobs": kept}

    vary = those_that_matter(_nearby_lists(scene))
    if len(scene.points) <= MOST_VARIED_POINTS and matters({**still, "points": 1}):
        vary["points"] = 1
    elif matters({**still, "classes": 1}):
        vary["classes"] = 1
    if vary == still:
        vary = those_that_matter(_nearby_settings(scene))
    if vary == still:
        raise SceneError(
            "Moving the points and changing the weights leaves this answer as it is, so every id "
            "would get the same one."
        )
    return scene, vary


def samples(request: Unchecked) -> Samples:
    [step] = lesson_from({"version": VERSION, "steps": [request.get("step")]})["steps"]
    task = step["task"]
    if task is None:
        raise SceneError("This step has no task.")
    if request.get("proposes") is True:
        scene, task["vary"] = proposal(task, from_document(step["scene"]))
        step["scene"] = packed(scene)

    variants: Sequence[int | None] = range(_SURVEYED) if task["vary"] else [None]
    by_key: dict[str, Exercise] = {}
    surveyed = 0
    began = time.monotonic()
    for variant in variants:
        made = exercise(step, variant)
        by_key.setdefault(made.key(), made)
        surveyed += 1
        if time.monotonic() - began > _MOST_SECONDS:
            break

    notes = []
    if task["vary"] and len(by_key) == 1:
        notes.append(
            "Every id gets the same answer, since it does not depend on what varies. "
            "Turn the switch off and on, to choose afresh."
        )
    elif task["vary"]:
        notes.append(f"{surveyed} variants have {len(by_key)} different answers.")
    notes += dict.fromkeys(filter(None, map(_warning, by_key.values())))
    shown: list[Sample] = [
        {"scene": packed(made.scene), "key": key} for key, made in islice(by_key.items(), _SHOWN)
    ]
    staging = screens(step)[0]["staging"]
    return {
        "givens": _givens(step, task),
        "staging": staging,
        "scene": step["scene"],
        "vary": task["vary"],
        "samples": shown,
        "notes": notes,
    }


def _givens(step: Step, task: Task) -> str:
    """The weights, the probe and whatever else varies, where the lab has numbers for them."""
    if QUANTITY.search(step["text"]):
        return ""
    scene = _with_knobs_written_out(from_document(step["scene"]))
    numbers = exercise_on(task, scene).given
    if task["kind"] == "number":
        asked = [quantity["name"] for quantity in task["ask"] if quantity["step"] is None]
        numbers = {name: value for name, value in numbers.items() if name not in asked}
    settings: list[tuple[str, object]] = []
    for knob in _typed_knobs(scene):
        settings += zip(knob.fields, scene.knobs[knob.id], strict=False)
    if task["vary"]:
        settings += [(name, scene.knobs[name]) for name in task["vary"]["knobs"]]
    givens = []
    for label, value in settings:
        name = unicodedata.normalize("NFKC", label)  # w₀ is the number w0
        if numbers.get(name) == value:
            givens.append(f"{label} = {{={name}}}")
    return f"Here {', '.join(givens)}." if givens else ""


def _warning(made: Exercise) -> str:
    if not isinstance(made, NumberExercise):
        return ""
    if not made.has_answer:
        return _NO_ANSWER
    if any(made.wanted) and made.mark(["0"] * len(made.wanted)).right:
        return "The tolerance is so wide that 0 would be marked right."
    return ""


def _with_knobs_written_out(scene: Scene) -> Scene:
    """Weights or a probe that the lab placed by itself cannot vary until the scene holds them."""
    shown = Rendering(scene).story.shown
    placed = {
        knob.id: list(map(float, shown[knob.id]))
        for knob in _typed_knobs(scene)
        if not scene.knobs[knob.id] and knob.id in shown
    }
    return scene.replace(knobs={**scene.knobs, **placed})


def _with_points_in_view(scene: Scene) -> Scene:
    points, window = shown_points(scene), scene.window
    if window.holds(points, inset=IN_VIEW):
        return scene
    farthest = (np.abs(points - window.centre) / window.span).max()
    half = 1.25 * farthest * window.span
    (left, bottom), (right, top) = window.centre - half, window.centre + half
    return scene.replace(window=Window(left, right, bottom, top))


def _units(scene: Scene) -> list[float]:
    """A power of ten for each axis, from a quarter to a fortieth of the view."""
    span = scene.window.span
    if scene.scaling:
        span = span * scene.scaling[2:]
    return [10.0 ** math.floor(math.log10(side / 4)) for side in span]


def _typed_knobs(scene: Scene) -> list[Numbers]:
    return [
        knob for knob in lab_named(scene.lab).knobs if isinstance(knob, Numbers) and knob.fields
    ]


def _nearby_lists(scene: Scene) -> Iterator[tuple[str, Sequence[object]]]:
    """For weights and probes: values a step or two away, which keep the handles in view."""
    draw = random.Random(0)
    for knob in _typed_knobs(scene):
        written = np.array(scene.knobs[knob.id])
        if not written.any():
            continue
        step = _step_for(written)
        hidden_before = _hidden_handles(scene)
        values = []
        for _ in range(2 * _VALUES):
            offsets = np.array([draw.randint(-2, 2) for _ in written])
            value = [float(f"{x:.12g}") for x in written + step * offsets]
            moved = scene.replace(knobs={**scene.knobs, knob.id: value})
            if value not in values and _hidden_handles(moved) <= hidden_before:
                values.append(value)
        if values:
            yield knob.id, values[:_VALUES]


def _step_for(values: Array) -> float:
    size = float(np.abs(values).max())
    if size < 100 and not (values % 1).any():
        return 1.0
    return 10.0 ** math.floor(math.log10(size / 2))


def _hidden_handles(scene: Scene) -> int:
    rendering = Rendering(scene, live=True)
    handles = rendering.frame(rendering.step).handles
    on_plane = [handle for handle in handles if handle.figure == "plane"]
    return sum(not scene.window.holds(handle.at) for handle in on_plane)


def _nearby_settings(scene: Scene) -> Iterator[tuple[str, Sequence[object]]]:
    """For whole settings that the words can state, such as a degree."""
    rendering = Rendering(scene)
    stated = rendering.frame(rendering.step).numbers
    for knob in rendering.lab.knobs:
        if isinstance(knob, Number) and isinstance(knob.default, int) and knob.id in stated:
            written = scene.knobs[knob.id]
            nearby = range(written - 2, written + 3)
            yield knob.id, [value for value in nearby if knob.low <= value <= knob.high]
