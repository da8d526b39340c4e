"""A lesson as one offline page. An answer is the slide after its question."""

from collections.abc import Iterator

from playground._export.html import Slide, page
from playground._labs.kit.notation import NOTATIONS
from playground._lessons import Lesson
from playground._limits import SceneError
from playground._scene import from_document

# Every run is computed for the export, all in one request.
MAX_EXPORTED_POINTS = 50_000


def lesson_page(lesson: Lesson) -> str:
    slides = list(_slides(lesson))
    if (points := sum(len(slide.scene.points) for slide in slides)) > MAX_EXPORTED_POINTS:
        raise SceneError(
            f"The lesson's scenes hold {points:,} points in all, and an export's limit is "
            f"{MAX_EXPORTED_POINTS:,}. Use smaller samples, or split the lesson."
        )
    return page(lesson["title"], slides)


def _slides(lesson: Lesson) -> Iterator[Slide]:
    fill = NOTATIONS[lesson["notation"]].fill
    for step in lesson["steps"]:
        question = step["question"]
        shown = [(step["scene"], f"{step['text']} {question['text'] if question else ''}")]
        if question:
            shown.append(
                (question["scene"] or step["scene"], f"{question['text']} {question['answer']}")
            )
        for document, text in shown:
            scene = from_document(document | {"notation": lesson["notation"]})
            yield Slide(
                scene,
                heading=fill(step["title"]),
                text=fill(text).strip(),
                reference=step["reference"],
            )
