"""All that a student meets on a step: its words, its maths and the layers of its pictures."""

import re
import unicodedata
from typing import NamedTuple

from playground._draw.prose import QUANTITY
from playground._export.lesson import revealed
from playground._labs.kit import Table
from playground._lessons.format import clicks_of
from playground._render.render import Rendering
from playground._render.screens import screens
from playground._render.staging import read_staging, staged
from playground._render.wire import describe
from playground._scene import from_document

MATHS = re.compile(r"\$\$?([^$]+)\$\$?")
LIT = re.compile(r"\]\((\w+)\)")


class Met(NamedTuple):
    kind: str  # "words", "maths", "layer", or "unlit" for a term whose layer is not drawn
    text: str
    where: str


def met_on(step, notation):
    for screen in screens(step):
        scene = from_document(clicks_of(step)[screen["part"]]["scene"]).replace(notation=notation)
        if screen["play"]:
            scene = scene.replace(step=-1)
        yield from on_screen(scene, screen["staging"])
        if task := step["task"]:
            yield from on_screen(revealed(scene, task["reveal"]), screen["solved"])
            replies = [option["why"] for option in task.get("options", ())]
            replies += [each["text"] for each in (*task.get("slips", ()), *task.get("goal", ()))]
            for text in (*replies, *task.get("labels", ()), task.get("hint", "")):
                yield from in_words(Rendering(scene).context.notation.fill(text), "the task's form")


def on_screen(scene, sent):
    rendering, staging = Rendering(scene), read_staging(sent)
    for name, text in staging.words.items():
        yield from in_words(rendering.context.notation.fill_markup(text), f"its {name}")
    if staging.show is None:
        return  # a whole lab is there to be explored

    steps = {rendering.step}
    if staging.has_run:
        steps |= {0, rendering.story.length // 2, rendering.story.length - 1}
    drawn = set()
    for step in sorted(steps):
        frame, lines = staged(rendering, rendering.frame(step), staging)
        yield from in_frame(rendering, frame, lines, staging)
        drawn |= {name for name, marks in frame.layers if marks}
    for name in sorted(drawn & set(rendering.lab.names.layers)):
        yield Met("layer", f"{scene.lab}:{name}", "the picture")
    for name in LIT.findall(" ".join(staging.words.values())):
        if name not in drawn:
            yield Met("unlit", name, "its words")
    for control in describe(rendering, whole_run=False, staging=staging)["controls"]:
        options = [text for _, text in control.get("options", ())]
        for text in (control["label"], *options, *control.get("fields", ())):
            yield from in_words(text, f"knob:{control['id']}")


def in_frame(rendering, frame, lines, staging):
    yield from in_words(f"{frame.headline} {frame.detail}", "page:sentence")
    for name, blocks in frame.lines.items():
        yield from in_blocks(blocks, f"line:{name}")
    for line in lines:
        if "working:*" in staging.show.parts or "text" not in staging.words:
            yield from in_words(line.words, f"working:{line.name}")
        yield from in_blocks(line.blocks, f"working:{line.name}")
    if isinstance(frame.companion, list | tuple):
        yield from in_blocks(frame.companion, f"panel:{frame.panel}")
    for name, figure in rendering.figures(frame).items():
        if name != "plane" or staging.show.plane:
            for text in labels_in(figure):
                yield from in_words(text, f"a label of the {name}")


def labels_in(part, is_text=False):
    if isinstance(part, str) and is_text:
        yield re.sub(r"</?\w+>", "", part.replace("<sub>", "_"))
    elif isinstance(part, dict):
        for name, value in part.items():
            yield from labels_in(value, name in ("text", "title", "ticktext"))
    elif isinstance(part, list | tuple):
        for item in part:
            yield from labels_in(item, is_text)


def in_blocks(blocks, where):
    for block in blocks:
        if isinstance(block, Table):
            cells = [*block.header, *(cell for row in block.rows for cell in row)]
            yield from in_words(" | ".join(cells), where)
        else:
            yield from in_maths(block, where)


def in_maths(formula, where):
    yield Met("maths", formula, where)
    for words in re.findall(r"\\text\{([^}]*)\}", formula):
        yield Met("words", words, where)


def in_words(text, where):
    text = QUANTITY.sub("0", LIT.sub("", text))
    for formula in MATHS.findall(text):
        yield from in_maths(formula, where)
    plain = re.sub(r"[*\[]|\{figure\}", "", MATHS.sub("…", text))
    yield Met("words", plain, where)
    # A label has no LaTeX, and writes its symbols in Unicode.
    for word in plain.split():
        if (spelt := as_latex(word)) != word:
            yield Met("maths", spelt, where)


def as_latex(word):
    spelt = ""
    for letter in word:
        name = unicodedata.name(letter, "").split()
        if name[:1] == ["GREEK"]:
            command = name[-1].lower().replace("lamda", "lambda")
            spelt += f"\\{command.title() if 'CAPITAL' in name else command} "
        elif "SUBSCRIPT" in name:
            spelt += "_" + unicodedata.normalize("NFKC", letter)
        else:
            spelt += {"ᵀ": r"^\top ", "∇": r"\nabla ", "‖": r"\|"}.get(letter, letter)
    return spelt.replace(" _", "_").strip()
