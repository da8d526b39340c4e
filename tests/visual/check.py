"""A check is a scene file. Its name may end in .dark.json, .present.json or .phone.json."""

import json
from dataclasses import dataclass
from pathlib import Path

from PIL import Image

from playground import Scene
from tests.visual import geometry, pictures

SCENES = Path(__file__).parent / "scenes"
BASELINES = Path(__file__).parent / "baselines"
MISSING = "There is no baseline. Run with --update-baselines, and look at the picture it saves."


@dataclass(frozen=True)
class Check:
    path: Path

    @property
    def name(self):
        return self.path.stem

    @property
    def scene(self):
        return Scene.from_json(self.path.read_bytes())

    def geometry_problems(self, *, update=False):
        baseline, actual = BASELINES / f"{self.name}.json", geometry.record(self.scene)
        if update:
            text = json.dumps(actual, ensure_ascii=False, separators=(",", ":"))
            baseline.write_text(text.replace("},{", "},\n{") + "\n", "utf-8")
        if not baseline.exists():
            return [MISSING]
        return list(geometry.differences(json.loads(baseline.read_bytes()), actual))

    def screenshot(self, page):
        return pictures.screenshot(page, self.scene, self.name.split(".")[1:])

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
