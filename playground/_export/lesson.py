"""A lesson as one offline page. Each click, answer and chapter's solved task is a slide."""

import time
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from playground._exercises.marking import exercise_on
from playground._export.gestures import as_thought, without_requests
from playground._export.html import Slide, page
from playground._lessons.format import clicks_of
from playground._lessons.shapes import Lesson, Reveal
from playground._limits import SceneError
from playground._render.render import Rendering
from playground._render.screens import screens
from playground._render.staging import Staging, read_staging
from playground._render.wire import with_frames
from playground._scene import Scene, from_document
from playground._scene.documents import to_json

# Every run is computed for the export, all in one request. Memory follows the bytes.
MAX_EXPORTED_POINTS = 50_000
MAX_EXPORTED_BYTES = 50 * 1024 * 1024
MAX_EXPORT_SECONDS = 60
_MOST_SECONDS_ESTIMATING = 2
# Pyodide has one thread, and no clock for it.
thread_time = getattr(time, "thread_time", time.perf_counter)


def lesson_page(lesson: Lesson) -> bytes:
    slides = list(_slides(lesson))
    if (points := sum(len(slide.scene.points) for slide in slides)) > MAX_EXPORTED_POINTS:
        raise SceneError(
            f"The lesson's scenes hold {points:,} points in all, and an export's limit is "
            f"{MAX_EXPORTED_POINTS:,}. Use smaller samples, or split the lesson."
        )
    _check_runs(slides)
    return page(lesson["title"], slides)


class Cost(NamedTuple):
    size: int
    seconds: float


def _check_runs(slides: Sequence[Slide]) -> None:
    size, seconds, began = 0, 0.0, thread_time()
    for fitted, slide in enumerate(slides):
        cost = run_cost(slide.scene, slide.staging)
        size, seconds = size + cost.size, seconds + cost.seconds
        if size > MAX_EXPORTED_BYTES:
            raise SceneError(
                f"The lesson's runs pass an export's limit of {MAX_EXPORTED_BYTES >> 20} MB: only "
                f"{fitted} of its {len(slides)} screens fit. Use shorter runs, or split the lesson."
            )
        # Once estimating is itself slow, the screens so far speak for the rest.
        slow = thread_time() - began > _MOST_SECONDS_ESTIMATING
        expected = seconds * len(slides) / (fitted + 1) if slow else seconds
        if expected > MAX_EXPORT_SECONDS:
            raise SceneError(
                f"The lesson's runs would take about {expected:,.0f} seconds, and an export's "
                f"limit is {MAX_EXPORT_SECONDS}. Use fewer points, or split the lesson."
            )


def run_cost(scene: Scene, staging: Staging | None = None) -> Cost:
    """An estimate, from the fit and from what one more frame adds in the middle of the run."""
    began, rendering = thread_time(), Rendering(scene)
    staging = staging or Staging()
    length = rendering.story.length if staging.has_run else 1
    middle = length // 2
    one = len(to_json(with_frames(rendering, [middle], staging)).encode())
    fitted = thread_time()
    two = len(to_json(with_frames(rendering, {max(middle - 1, 0), middle}, staging)).encode())
    each = (thread_time() - fitted) / 2
    return Cost(one + (length - 1) * (two - one), fitted - began + (length - 1) * each)


def _slides(lesson: Lesson) -> Iterator[Slide]:
    for step in lesson["steps"]:
        task, reference = step["task"], step["reference"]
        if step["aside"]:
            reference = f"Side trip. {reference}".strip()
        if step["notebook"]:
            reference = f"{reference} · Notebook: {step['notebook']}".strip(" ·")
        for screen in screens(step, reading=lesson["reading"]):
            document = clicks_of(step)[screen["part"]]["scene"]
            scene = from_document(document).replace(notation=lesson["notation"])
            staging = _reworded(read_staging(screen["staging"]), is_task=bool(task))
            yield Slide(scene, staging=staging, reference=reference, play=screen["play"])
            # Any other lesson's tasks may be homework.
            if task and lesson["reading"]:
                solved = read_staging({**screen["solved"], "given": exercise_on(task, scene).given})
                solved = _reworded(solved, is_task=True)
                yield Slide(revealed(scene, task["reveal"]), staging=solved, reference=reference)


def _reworded(staging: Staging, *, is_task: bool) -> Staging:
    words = dict(staging.words)
    for name in words:
        if name == "question" or name.startswith("hint") or (is_task and name == "text"):
            words[name] = as_thought(words[name])
        elif name in ("text", "answer"):
            words[name] = without_requests(words[name])
    return replace(staging, words=words)


def revealed(scene: Scene, reveal: Reveal) -> Scene:
    if reveal["scene"]:
        return from_document(reveal["scene"]).replace(notation=scene.notation)
    step = scene.step if reveal["step"] is None else reveal["step"]
    return scene.replace(knobs={**scene.knobs, **reveal["knobs"]}, step=step)
