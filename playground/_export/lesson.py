"""A lesson as one offline page. An answer is the slide after its question."""

from collections.abc import Iterator

from playground._export.html import Slide, page
from playground._labs.kit.notation import NOTATIONS
from playground._lessons import Lesson
from playground._scene import from_document


def lesson_page(lesson: Lesson) -> str:
    return page(lesson["title"], list(_slides(lesson)))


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
