"""A check is a scene file, or a file with an address. docs/testing.md has the names' endings."""

import json
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import parse_qsl

from PIL import Image

from playground import Scene
from playground._lessons.format import shipped_lesson
from playground._render.screens import screens
from playground._render.staging import Staging, read_staging
from playground._scene import from_document
from tests.visual import geometry, pictures, words

SCENES = Path(__file__).parent / "scenes"
BASELINES = Path(__file__).parent / "baselines"
MISSING = "There is no baseline. Run with --update-baselines, and look at the picture it saves."


def against_baseline(name, record, *, update):
    baseline = BASELINES / f"{name}.json"
    if update:
        text = json.dumps(record, ensure_ascii=False, separators=(",", ":"))
        baseline.write_text(text.replace("},{", "},\n{") + "\n", "utf-8")
    if not baseline.exists():
        return [MISSING]
    return list(geometry.differences(json.loads(baseline.read_bytes()), record))


@dataclass(frozen=True)
class Check:
    path: Path

    @property
    def name(self):
        return self.path.stem

    @property
    def address(self):
        return json.loads(self.path.read_bytes()).get("address")

    @property
    def shown(self):
        """The scene and its staging. An address that names no lesson's step has neither."""
        if not self.address:
            return Scene.from_json(self.path.read_bytes()), Staging()
        query = dict(parse_qsl(self.address))
        if "step" not in query:
            return None
        lesson = shipped_lesson(query["lesson"])
        [step] = [step for step in lesson["steps"] if step["id"] == query["step"]]
        scene = from_document(step["scene"] | {"notation": lesson["notation"]})
        return scene, read_staging(screens(step)[0]["staging"])

    def geometry_problems(self, *, update=False):
        return against_baseline(self.name, geometry.record(*self.shown), update=update)

    def visit(self, page):
        place = {"query": self.address} if self.address else {"fragment": self.shown[0].to_link()}
        return pictures.visit(page, self.name.split(".")[1:], **place)

    def word_problems(self, page, *, update=False):
        """No update accepts text that is clipped, overlapping or on a point."""
        baseline, found = BASELINES / f"{self.name}.txt", words.measure(page)
        if update:
            baseline.write_text("".join(f"{text}\n" for text in words.listing(found)), "utf-8")
        if not baseline.exists():
            return [MISSING]
        expected = baseline.read_text("utf-8").splitlines()
        return words.faults(found) + words.differences(expected, words.listing(found))

    def picture_problems(self, actual, *, update=False):
        """What is wrong, and the pictures that show it."""
        baseline = BASELINES / f"{self.name}.png"
        if baseline.exists():
            expected = Image.open(baseline).convert("RGB")
            changed = pictures.changed_pixels(expected, actual)
            if changed.sum() <= pictures.MOST_CHANGED_PIXELS:
                return [], {}
        if update:
            actual.save(baseline, optimize=True)
            return [], {}
        if not baseline.exists():
            return [MISSING], {"actual": actual}
        difference = pictures.difference_picture(actual, changed)
        shown = {"expected": expected, "actual": actual, "difference": difference}
        return [f"{changed.sum()} pixels changed."], shown


def checks(pattern="*"):
    return [Check(path) for path in sorted(SCENES.glob(f"{pattern}.json"))]
