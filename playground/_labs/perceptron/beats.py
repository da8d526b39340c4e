"""The run as frames. An update is one frame, or four beats: choose, test, add and move."""

from typing import NamedTuple

from playground._labs.perceptron.model import Run

MOST_IN_BEATS = 25
_BEFORE_THE_MOVE = ("choose", "test", "add")


class Moment(NamedTuple):
    step: int  # how many updates the line on show has had
    beat: str = ""  # of the update after that


def moments(run: Run) -> list[Moment]:
    timeline = []
    for step in range(run.last + 1):
        timeline.append(Moment(step))
        if run.ctx.knobs["beats"] and step < min(run.last, MOST_IN_BEATS):
            timeline += [Moment(step, beat) for beat in _BEFORE_THE_MOVE]
    return timeline
