"""Nothing is used before it is taught. The modules of syllabus/ say where each thing is."""

import re
from importlib import import_module
from pkgutil import iter_modules
from types import SimpleNamespace

import pytest

from playground._lessons.format import CHAPTERS, lesson_from, shipped_lesson
from tests.lessons import syllabus
from tests.lessons.met import met_on

WRITTEN = [f"learn-{module.name}" for module in iter_modules(syllabus.__path__)]
KINDS = {"TERMS": "term", "SYMBOLS": "symbol", "MARKS": "mark"}


def introductions(course):
    """From each (kind, thing) to the first (chapter, step id) that introduces it."""
    first = {}
    for name, (_, taught) in course.items():
        for table, kind in KINDS.items():
            for thing, step in getattr(taught, table).items():
                first.setdefault((kind, thing), (name, step))
    return first


def use_in(met, kind, thing):
    """The words round the thing, if this is a use of it."""
    if kind == "mark":
        is_it = met.kind == "layer" and thing in (met.text, met.text.partition(":")[2])
        return met.text if is_it else None
    found = None
    if (kind, met.kind) == ("term", "words"):
        found = re.search(rf"(?<![^\W\d])(?:{thing})", met.text, re.IGNORECASE)
    if (kind, met.kind) == ("symbol", "maths"):
        found = re.search(thing, met.text)
    return found and met.text[max(found.start() - 20, 0) : found.end() + 20]


def faults_of(name, course):
    """`course` has each chapter's lesson and syllabus, in order."""
    order = [(n, step["id"]) for n, (lesson, _) in course.items() for step in lesson["steps"]]
    first, lesson = introductions(course), course[name][0]
    faults = {
        (thing, at): f"{at[0]} has no step {at[1]}, where the {kind} “{thing}” is introduced"
        for (kind, thing), at in first.items()
        if at not in order and at[0] == name
    }
    first = {key: at for key, at in first.items() if at in order}
    for step in lesson["steps"]:
        here, place = (name, step["id"]), f"{name}/{step['id']}"
        all_met = list(dict.fromkeys(met_on(step, lesson["notation"])))
        for (kind, thing), at in first.items():
            if order.index(at) < order.index(here):
                continue
            uses = [(met, use) for met in all_met if (use := use_in(met, kind, thing))]
            if kind == "mark" and ":" not in thing:
                uses = [(met, use) for met, use in uses if ("mark", met.text) not in first]
            if at == here and not uses:
                faults[thing, here] = f"{place} should introduce the {kind} “{thing}”, and lacks it"
            elif at != here and uses:
                (met, use), *_ = uses
                faults[thing, here] = (
                    f"{place} uses the {kind} “{thing}” in {met.where} (“{use}”), "
                    f"before {'/'.join(at)} introduces it"
                )
        for met in all_met:
            names = (met.text, met.text.partition(":")[2])
            if met.kind == "layer" and not any(("mark", each) in first for each in names):
                fault = f"{place} shows the layer {met.text}, which no chapter introduces"
                faults.setdefault(met.text, fault)
            if met.kind == "unlit":
                faults[met, here] = f"{place} has a term for the layer {met.text}, not drawn there"
    return list(faults.values())


@pytest.mark.slow
@pytest.mark.parametrize("name", [name for name in CHAPTERS if name in WRITTEN])
def test_a_chapter_uses_only_what_has_been_taught(name):
    course = {
        each: (shipped_lesson(each), import_module(f"{syllabus.__name__}.{each[6:]}"))
        for each in CHAPTERS
        if each in WRITTEN
    }
    if faults := faults_of(name, course):
        pytest.fail("\n".join(faults), pytrace=False)


@pytest.mark.parametrize(
    ("opening", "fault"),
    [
        ({}, None),
        ({"text": "Two **Biases**."}, "uses the term “bias” in its text"),
        ({"text": "A sum.\n\n$$w_0 + 1$$"}, "uses the symbol “w_0” in its text"),
        ({"title": "Why w₀?"}, "uses the symbol “w_0” in its title"),
        ({"show": ["points", "knob:weights"]}, "uses the symbol “w_0” in knob:weights"),
        ({"show": ["points", "line:discriminant"]}, r"symbol “\mathbf\{x\}” in line:discriminant"),
        ({"show": ["points", "boundary"]}, "uses the mark “geometry:boundary”"),
        ({"show": ["points", "regions"]}, "shows the layer geometry:regions, which no chapter"),
        ({"text": "The [line](boundary)."}, "has a term for the layer boundary"),
        ({"show": ["coordinates"], "id": "other"}, "has no step first"),
        (
            {
                "task": {
                    "kind": "number",
                    "ask": [{"name": "g"}],
                    "hints": ["Add the bias."],
                    "reveal": {"show": ["points"]},
                }
            },
            "uses the term “bias” in its hint0",
        ),
    ],
)
def test_the_walk_finds_each_kind_of_fault(opening, fault):
    scene = {"preset": "blobs", "lab": "geometry", "n": 6}
    text = r"The bias $w_0$ is the score of $\mathbf{x} = 0$."
    steps = [
        {"id": "first", "text": "Some points.", "scene": scene, "show": ["points"]} | opening,
        {"id": "second", "text": text, "scene": scene, "show": ["points", "boundary"]},
    ]
    taught = SimpleNamespace(
        TERMS={"bias": "second"},
        SYMBOLS={"w_0": "second", r"\\mathbf\{x\}": "second"},
        MARKS={"points": "first", "geometry:boundary": "second"},
    )
    found = faults_of("a", {"a": (lesson_from({"version": 3, "steps": steps}), taught)})
    if fault is None:
        assert found == []
    else:
        assert fault in "\n".join(found).replace("\\\\", "\\")
