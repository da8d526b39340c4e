"""From a raw answer to a verdict that says what is wrong with it. Each kind of task has a class."""

import json
import math
from collections.abc import Mapping, Sequence
from functools import cached_property
from itertools import combinations
from typing import Any, NamedTuple

import numpy as np

from playground._draw import prose
from playground._draw.numbers import count, number, tidy
from playground._exercises.arithmetic import typed_number
from playground._exercises.quantities import Quantities
from playground._labs.kit.knobs import is_number
from playground._labs.kit.notation import NOTATIONS
from playground._lessons.reading import only
from playground._lessons.shapes import ChoiceTask, GoalTask, NumberTask, PickTask, Task
from playground._lessons.tasks import share_of_answer
from playground._limits import SceneError
from playground._scene import Scene
from playground._scene.documents import listed

MOST_BUILT_POINTS = 300
OLDER_TOLERANCE = 0.01  # of a task that had none, in hand-ins of version 1
_ROUNDING = 1e-9
_NO_ANSWER = "This task has no answer in its scene. Tell whoever set it."


class Verdict(NamedTuple):
    right: bool
    text: str
    drawn: Mapping[str, Sequence[float]] = {}  # the wrong answer, for the picture
    wrong_boxes: Sequence[int] = ()
    slip: str = ""  # the named one that explains it


_RIGHT = Verdict(True, "Right.")


class Exercise:
    """A task on one student's scene. An answer that cannot be read raises `SceneError`."""

    task: Task

    def __init__(self, task: Task, scene: Scene) -> None:
        self.task = task
        self.scene = scene
        self.quantities = Quantities(scene)
        self._verdicts: dict[str, Verdict] = {}  # a class gives many answers alike

    def mark(self, answer: Any) -> Verdict:
        key = json.dumps(answer, default=listed)
        if key not in self._verdicts:
            verdict = self._verdict(answer)
            fill = NOTATIONS[self.scene.notation].fill
            self._verdicts[key] = verdict._replace(text=fill(verdict.text), slip=fill(verdict.slip))
        return self._verdicts[key]

    @property
    def given(self) -> dict[str, float]:
        """The numbers that the task is set in."""
        numbers = {name: float(value) for name, value in self.quantities.numbers.items()}
        return {name: value for name, value in numbers.items() if is_number(value)}

    def given_after(self, answer: Any) -> dict[str, float]:
        """The numbers that the task's words keep, once this answer has ended it."""
        return self.given

    @property
    def has_answer(self) -> bool:
        return True

    def key(self) -> str:
        raise NotImplementedError

    def is_sound(self) -> bool:
        """Whether it has one answer, and that is not trivial."""
        raise NotImplementedError

    def _verdict(self, answer: Any) -> Verdict:
        raise NotImplementedError


class NumberExercise(Exercise):
    task: NumberTask

    @cached_property
    def wanted(self) -> list[float]:
        return list(tidy(self.quantities.values(self.task["ask"]), 1.0))

    @cached_property
    def shown(self) -> list[str]:
        """The answer with the fewest digits, from four, that would be marked right."""
        for digits in range(4, 17):
            rounded = [float(f"{value:.{digits}g}") for value in self.wanted]
            if self._agree(rounded, self.wanted):
                break
        return [number(value, digits) for value in self.wanted]

    @property
    def has_answer(self) -> bool:
        return bool(np.isfinite(self.wanted).all())

    def key(self) -> str:
        if not self.has_answer:
            return _NO_ANSWER
        if len(self.shown) == 1:
            return f"The answer is {self.shown[0]}."
        pairs = zip(self.task["labels"], self.shown, strict=True)
        return f"The answer is {', '.join(f'{label} = {text}' for label, text in pairs)}."

    def is_sound(self) -> bool:
        return self.has_answer and bool(np.abs(self.wanted).max() > _ROUNDING)

    def is_apart_from_slips(self) -> bool:
        """Whether the answer and each slip's are three tolerances from each other."""
        answers = [self.wanted, *(values for values, _ in self._slips())]
        if not np.isfinite(answers).all():
            return False
        tolerance = self.task["within"]
        if not isinstance(tolerance, int | float):
            tolerance = OLDER_TOLERANCE
        for one, other in combinations(answers, 2):
            if self.task["direction"]:
                is_near = _points_the_same_way(one, other, 3 * tolerance)
            else:
                is_near = np.allclose(one, other, rtol=_ROUNDING, atol=3 * tolerance + _ROUNDING)
            if is_near:
                return False
        return True

    def _verdict(self, answer: Any) -> Verdict:
        if not isinstance(answer, list) or len(answer) != len(self.wanted):
            raise SceneError(f"This task takes {count(len(self.wanted), 'number')}.")
        if not self.has_answer:
            raise SceneError(_NO_ANSWER)
        typed = [typed_number(text) for text in answer]
        if self._agree(typed, self.wanted):
            return _RIGHT

        wrong_boxes = []
        if not self.task["direction"]:
            wrong_boxes = self._boxes_off(typed, self.wanted)
        right_boxes = len(typed) - len(wrong_boxes)
        text = "Not yet."
        if wrong_boxes and right_boxes:
            text = f"{right_boxes} of the {len(typed)} numbers {_is_or_are(right_boxes)} right."
        slip = next((words for values, words in self._slips() if self._agree(typed, values)), "")
        hint = slip or self._rounding_hint(typed)
        drawn = {self.task["draw"]: typed} if self.task["draw"] else {}
        return Verdict(False, f"{text} {hint}".strip(), drawn, wrong_boxes, slip)

    def _rounding_hint(self, typed: Sequence[float]) -> str:
        stated = self.task["within"]
        if stated is None and np.allclose(typed, self.wanted, share_of_answer(stated), atol=0):
            return "You are close, but a whole number must be exact."
        return ""

    def _slips(self) -> list[tuple[list[float], str]]:
        named = [(self.quantities.values(slip["ask"]), slip["text"]) for slip in self.task["slips"]]
        return [*named, ([-value for value in self.wanted], "Check the sign.")]

    def _agree(self, typed: Sequence[float], wanted: Sequence[float]) -> bool:
        if self.task["direction"]:
            return _points_the_same_way(typed, wanted, float(self.task["within"] or 0))
        return not self._boxes_off(typed, wanted)

    def _boxes_off(self, typed: Sequence[float], wanted: Sequence[float]) -> list[int]:
        largest = max(map(abs, wanted))
        return [
            box
            for box, (value, right) in enumerate(zip(typed, wanted, strict=True))
            if not abs(value - right) <= self._tolerance(right, largest)
        ]

    def _tolerance(self, right: float, largest: float) -> float:
        """With room for the rounding of floats."""
        stated = self.task["within"]
        if stated == 0:
            return _ROUNDING * largest
        if isinstance(stated, int | float):
            return stated * (1 + _ROUNDING) + 1e-15 * abs(right)
        share = share_of_answer(stated) * abs(right)
        if stated is None and right.is_integer():
            share = min(share, 0.5)  # 101 will not do for a count of 100
        return share + _ROUNDING * largest


def _points_the_same_way(one: Sequence[float], other: Sequence[float], degrees: float) -> bool:
    lengths = math.hypot(*one) * math.hypot(*other)
    cosine = float(np.dot(one, other)) / lengths if lengths else -1.0
    return cosine >= math.cos(math.radians(degrees)) - 1e-12


class ChoiceExercise(Exercise):
    task: ChoiceTask

    @cached_property
    def wanted(self) -> list[int]:
        """The places of the right options."""
        places = []
        for place, option in enumerate(self.task["options"]):
            holds = option["when"] and not self.quantities.first_unmet(option["when"])
            if option["right"] or holds:
                places.append(place)
        return places

    def key(self) -> str:
        return f"The answer is option {_counted_from_one(self.wanted)}."

    def is_sound(self) -> bool:
        return len(self.wanted) == 1

    def _verdict(self, answer: Any) -> Verdict:
        options = self.task["options"]
        if type(answer) is not int or not 0 <= answer < len(options):
            raise SceneError("Choose one of the options.")
        if answer in self.wanted:
            return _RIGHT
        why = options[answer]["why"]
        return Verdict(False, f"Not that one. {why}".strip(), slip=why)


class PickExercise(Exercise):
    task: PickTask

    @cached_property
    def wanted(self) -> list[int]:
        """The rows of the points to pick."""
        return self.quantities.marked_by(self.task["layer"], self.task["reveal"]["knobs"])

    def key(self) -> str:
        return f"The points to pick: {_counted_from_one(self.wanted)}."

    def is_sound(self) -> bool:
        return 0 < len(self.wanted) < len(self.scene.points)

    def _verdict(self, answer: Any) -> Verdict:
        if not isinstance(answer, list) or not all(type(row) is int for row in answer):
            raise SceneError("Pick points on the picture.")
        extra = len(set(answer) - set(self.wanted))
        missing = len(set(self.wanted) - set(answer))
        if not extra and not missing:
            return _RIGHT
        faults = []
        if extra:
            verb = "does" if extra == 1 else "do"
            faults.append(f"{extra} of your picks {verb} not belong.")
        if missing:
            faults.append(f"{count(missing, 'point')} {_is_or_are(missing)} missing.")
        return Verdict(False, " ".join([*faults, self.task["hint"]]).strip())


class GoalExercise(Exercise):
    task: GoalTask

    def given_after(self, answer: Any) -> dict[str, float]:
        """As the student left them, and not as the revealed picture has them."""
        try:
            return Exercise(self.task, self._scene_made(answer)).given
        except SceneError:
            return self.given

    def key(self) -> str:
        return "Any answer that meets the goal will do."

    def is_sound(self) -> bool:
        return self.quantities.first_unmet(self.task["goal"]) is not None

    def _verdict(self, answer: Any) -> Verdict:
        made = Quantities(self._scene_made(answer))
        unmet = made.first_unmet(self.task["goal"])
        if not unmet:
            return _RIGHT
        hint = prose.filled(unmet["text"], made.numbers)
        return Verdict(False, f"Not yet. {hint}".strip())

    def _scene_made(self, answer: Any) -> Scene:
        """Only what the task lets the student change is taken from the answer."""
        if not isinstance(answer, dict) or not isinstance(answer.get("knobs", {}), dict):
            raise SceneError("This task takes a scene's knobs or points.")
        changed = only(answer.get("knobs", {}), *self.task["knobs"])
        scene = self.scene.replace(knobs={**self.scene.knobs, **changed})
        if self.task["kind"] == "build":
            scene = scene.replace(points=answer.get("points"))
            if len(scene.points) > MOST_BUILT_POINTS:
                raise SceneError(f"Use at most {MOST_BUILT_POINTS} points.")
        return scene


_KINDS: dict[str, type[Exercise]] = {
    "number": NumberExercise,
    "choice": ChoiceExercise,
    "pick": PickExercise,
    "drag": GoalExercise,
    "build": GoalExercise,
}


def exercise_on(task: Task, scene: Scene) -> Exercise:
    return _KINDS[task["kind"]](task, scene)


def _is_or_are(how_many: int) -> str:
    return "is" if how_many == 1 else "are"


def _counted_from_one(places: Sequence[int]) -> str:
    return ", ".join(str(place + 1) for place in places) or "none"
