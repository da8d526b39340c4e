"""What a lesson's scene shows, and independent answers to hold it against."""

import numpy as np
from scipy.optimize import linprog

from playground import render
from playground._engine.actions import perform
from playground._lessons.format import clicks_of
from playground._scene import from_document
from tests.labs.helpers import frame_of, points_of


class Shown:
    """A scene, with its displayed numbers as items: `shown["errors"]`."""

    def __init__(self, scene):
        self.scene, self.knobs, self.numbers = scene, scene.knobs, render(scene).numbers
        self.X, self.y = scene.points[:, :2], scene.points[:, 2].astype(int)
        self.t = 2 * self.y - 1
        self.augmented = np.column_stack([np.ones(len(self.X)), self.X])

    @classmethod
    def all_of(cls, step):
        """Each scene that the step brings in, and the end of each run that it plays."""
        scene = None
        for part in clicks_of(step):
            scene = from_document(part["scene"]) if part["scene"] else scene
            if part["scene"] or part["play"]:
                yield cls(scene.replace(step=-1) if part["play"] else scene)

    def __getitem__(self, names):
        values = [self.numbers[name] for name in names.split()]
        return values[0] if len(values) == 1 else np.array(values)

    def turned(self, **knobs):
        return Shown(self.scene.replace(knobs={**self.knobs, **knobs}))

    def dragged(self, handle, to):
        return Shown(perform(self.scene, {"do": "drag", "handle": handle, "to": list(to)}))

    def at(self, step):
        return Shown(self.scene.replace(step=step))

    def mark(self, name, figure="plane"):
        frame = frame_of(self.scene)
        return points_of(frame.plane if figure == "plane" else frame.side["data"], name)

    def marks(self, name):
        return [points_of([t], name) for t in frame_of(self.scene).plane if t.get("name") == name]

    def wrong(self, weights):
        """The rows that a line, bias first, misclassifies."""
        return set(np.flatnonzero(self.t * (self.augmented @ weights) <= 0))

    def separable(self, features=None):
        """Whether a linear machine can get every point right, by a linear program."""
        Z = self.augmented if features is None else features
        one = np.eye(self.y.max() + 1)
        leads = [
            np.kron(one[k] - one[rival], z)
            for z, k in zip(Z, self.y, strict=True)
            for rival in range(len(one))
            if rival != k
        ]
        cost, margins = np.zeros(len(leads[0])), np.ones(len(leads))
        return linprog(cost, -np.array(leads), -margins, bounds=(None, None)).status == 0

    def least_squares(self, targets, rows=slice(None)):
        return np.linalg.lstsq(self.augmented[rows], targets[rows].astype(float))[0]

    def machine(self):
        """The least-squares machine, a column for each class."""
        return self.least_squares(np.eye(self.y.max() + 1)[self.y])

    def means(self):
        return np.array([self.X[self.y == k].mean(axis=0) for k in np.unique(self.y)])

    def covariances(self):
        return np.array([np.cov(self.X[self.y == k].T, bias=True) for k in np.unique(self.y)])

    def shared_scores(self):
        """Linear scores of equally large Gaussian classes with one covariance, a column each."""
        slopes = np.linalg.solve(self.covariances().mean(axis=0), self.means().T)
        return np.vstack([-(self.means().T * slopes).sum(axis=0) / 2, slopes])

    def overlap(self, degrees):
        """How many points project into the range that both classes cover."""
        along = self.X @ [np.cos(np.radians(degrees)), np.sin(np.radians(degrees))]
        a, b = along[self.y == 0], along[self.y == 1]
        return np.sum((along >= max(a.min(), b.min())) & (along <= min(a.max(), b.max())))


def score(weights, points):
    return weights[0] + np.asarray(points) @ weights[1:]


def direction(line):
    return (line[-1] - line[0]) / np.linalg.norm(line[-1] - line[0])


def degrees_between(line, other):
    return np.degrees(np.arccos(min(1, abs(direction(line) @ direction(other)))))


class Claims(dict):
    """Checks by step id. A check gets each scene of `Shown.all_of`."""

    def of(self, step, *quoted):
        """`quoted` are the step's own words for what is checked, so the two cannot drift apart."""

        def register(check):
            self[step] = check, quoted
            return check

        return register
