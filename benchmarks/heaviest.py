"""The heaviest legal scene of each lab: its wait, and a neighbour's wait meanwhile."""

import asyncio
import time
from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np

from benchmarks import servers
from benchmarks.classroom import wait_ms
from benchmarks.client import Reply, connected, render_request
from benchmarks.rows import Row
from playground import Scene
from playground._labs import LABS
from playground._labs.kit import Choice, Lab, Number, Picks, Toggle
from playground._limits import MAX_CLASSES, MAX_POINTS
from playground._render.render import Rendering
from playground._render.wire import describe
from playground._sources.addresses import opening
from playground._web.answers import dumps


def crowd(lab: str, classes: int = MAX_CLASSES) -> Scene:
    """Overlapping clouds round a circle, so that no learner can stop early."""
    y = np.arange(MAX_POINTS) % classes
    angles = 2 * np.pi * y / classes
    X = 2 * np.column_stack([np.cos(angles), np.sin(angles)])
    X += np.random.default_rng(0).normal(0, 1, X.shape)
    names = tuple("ABCDEFGHIJKL"[:classes])
    return Scene(lab=lab, classes=names, points=np.column_stack([X.round(3), y]))


def fullest(lab: Lab) -> dict[str, Any]:
    """Every layer on, and every count at its highest."""
    counts = [k for k in lab.knobs if isinstance(k, Number) and isinstance(k.default, int)]
    layers = [k for k in lab.knobs if isinstance(k, Picks | Toggle)]
    return {knob.id: knob.extremes()[-1] for knob in [*counts, *layers]}


def run_seconds(scene: Scene) -> float:
    began = time.process_time()
    dumps(describe(Rendering(scene), whole_run=True))
    return time.process_time() - began


def slowest_knobs(scene: Scene) -> Mapping[str, Any]:
    """From the fullest knobs, keep the slowest option of each choice in turn."""
    lab = LABS[scene.lab]
    knobs = fullest(lab)
    choices = [knob for knob in lab.knobs if isinstance(knob, Choice) and not knob.more]
    for knob in sorted(choices, key=lambda knob: knob.id == "view"):
        trials = [knobs | {knob.id: option} for option in knob.options]
        knobs = max(trials, key=lambda trial: run_seconds(scene.replace(knobs=trial)))
    return knobs


async def beside(server: servers.Server, heavy: bytes) -> tuple[Reply, list[Reply]]:
    light, neighbour = render_request(opening("fisher"), "still"), []
    async with connected(server) as one, connected(server) as other:
        task = asyncio.create_task(one.callback(heavy))
        while not task.done():
            neighbour.append(await other.callback(light))
            await asyncio.sleep(0.02)
        return task.result(), neighbour


def measure() -> Iterator[Row]:
    waits = []
    with servers.playground() as server:
        for lab in LABS.values():
            # A two-class lab fits one pair, so two classes give it the most to do.
            scene = crowd(lab.id, 2 if lab.two_classes else MAX_CLASSES)
            heavy = render_request(scene.replace(knobs=slowest_knobs(scene)), "run")
            reply, neighbour = asyncio.run(beside(server, heavy))
            if not reply.read().keys() & {"view", "error"}:
                raise RuntimeError(f"{lab.title} neither answered nor refused its heaviest scene.")
            waits += neighbour
            yield Row(f"Heaviest scene, {lab.title}: whole run", reply.seconds, unit="s", most=2)
    yield Row("Heaviest scenes: a neighbour's median wait", wait_ms(waits, 50), unit="ms")
    yield Row(
        "Heaviest scenes: a neighbour's longest wait", wait_ms(waits, 100), unit="ms", most=500
    )
