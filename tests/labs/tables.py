"""The Dimensions lab's split, made again from the rule in its manual."""

import numpy as np
from sklearn.preprocessing import StandardScaler


def split(scene):
    """The columns as the learner sees them, the labels, and the training and held-out rows."""
    X, y, knobs = scene.table.X, scene.table.y, scene.knobs
    order = np.random.RandomState(knobs["split"]).permutation(len(y))
    held_count = len(y) // 4 if len(y) >= 8 else 0
    held, train = order[:held_count], order[held_count:][: knobs["rows"]]
    columns = np.arange(X.shape[1])
    if scene.table.side:
        columns = np.argsort(-X[train].std(axis=0), kind="stable")
    X = X[:, np.sort(columns[: knobs["columns"]])]
    if knobs["standardise"]:
        X = StandardScaler().fit(X[train]).transform(X)
    return X, y, train, held
