"""Running a student's function safely, and reading its weights. `check` and `show` share it."""

from playground._learner.calling import Attempt
from playground._learner.failure import Failure
from playground._learner.weights import Run, learn

__all__ = ["Attempt", "Failure", "Run", "learn"]
