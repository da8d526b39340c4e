"""The claims of "Many dimensions"."""

import numpy as np
from pytest import approx
from sklearn.decomposition import PCA
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.linear_model import LogisticRegression

from tests.labs.helpers import frame_of
from tests.labs.tables import split
from tests.lessons.evidence import Claims

CLAIMS = Claims()
LOOPS = [-1, -1, 30, 20, 32, 38, 46, 48, 30, 62, 29, 81]


def logistic(s):
    X, y, train, held = split(s.scene)
    peer = LogisticRegression(C=1 / s.knobs["penalty"], solver="newton-cg", tol=1e-9)
    peer.fit(X[train], y[train])
    assert s["held_out_error"] == approx(1 - peer.score(X[held], y[held]))
    return peer


@CLAIMS.of("learn-dimensions/post", "from 0 to 16", "the very same spot", "other 62 columns")
def post(s):
    logistic(s)
    X, y, _, _ = split(s.scene)
    assert s.scene.table.X.shape[1] - X.shape[1] == 62 and np.ptp(s.scene.table.X) == 16
    assert len(set(y[(X == 0).all(axis=1)])) > 1 and s["held_out_error"] > 0.5


@CLAIMS.of("learn-dimensions/pixels", "The orange lies on the left")
def pixels(s):
    for_8 = logistic(s).coef_.reshape(8, 8).clip(0)
    assert for_8[:, :4].sum() > 2 * for_8[:, 4:].sum()


@CLAIMS.of("learn-dimensions/adding", "by $x_j^2$", "by 1 more")
def adding(s):
    X, _, train, _ = split(s.scene)
    assert abs(s["score_after"] - s["score_before"]) in 1 + (X[train] ** 2).sum(axis=1)


@CLAIMS.of("learn-dimensions/templates", "the middle of the 0. It is blue", "draws no borders")
def templates(s):
    assert (logistic(s).coef_[0].reshape(8, 8)[3:5, 3:5] < 0).all()
    assert s["held_out_error"] < 0.05 and not s.marks("boundary")


@CLAIMS.of("learn-dimensions/draw", "Close this 3’s loops", "8 take over")
def draw(s):
    assert s["drawn_class"] == 3
    assert s.turned(drawing=[*s.knobs["drawing"], *LOOPS])["drawn_class"] == 8


@CLAIMS.of("learn-dimensions/widest", "13 measurements", "almost all one column, proline")
def widest(s):
    X, _, train, _ = split(s.scene)
    peer = PCA(1).fit(X[train])
    assert s["variance_share"] == approx(peer.explained_variance_ratio_[0])
    assert abs(peer.components_[0, s.scene.table.columns.index("Proline")]) > 0.99
    assert X.shape[1] == 13 and s.turned(standardise=True)["variance_share"] < 0.5


@CLAIMS.of("learn-dimensions/apart", "The heaps keep their shapes", "ten times smaller")
def apart(s):
    assert s.turned(standardise=True)["separation"] == approx(s["separation"])
    X, y, train, _ = split(s.scene)
    stretch = np.array([10] + [1] * 12)
    w, stretched = (
        LinearDiscriminantAnalysis().fit(Z[train], y[train]).scalings_[:, 0]
        for Z in (X, X * stretch)
    )
    assert abs(stretched * stretch) == approx(abs(w)) and s["separation"] > 0.85


@CLAIMS.of("learn-dimensions/price", "stay close", "QDA recovers", "just 24", "suffers less")
def price(s):
    X, y, train, _ = split(s.scene)
    malignant = X[train][y[train] == s.scene.classes.index("malignant")]
    assert len(malignant) == 25
    assert np.linalg.matrix_rank((malignant - malignant.mean(axis=0)) / X.std(axis=0)) == 24
    [table] = frame_of(s.scene.replace(knobs={**s.knobs, "view": "confusion"})).companion
    name, called_benign, called_malignant = table.rows[1]
    assert name == "malignant" and int(called_benign) > 10 * int(called_malignant)
    assert s.turned(columns=7)["training_error rival_training_error"] == approx([0, 0])
    few = s.turned(columns=7)["held_out_error rival_held_out_error"]
    assert np.ptp(few) < 0.03 and s["held_out_error"] > 3 * few[0]
    assert s["training_error"] == 0 and s["parameters"] == 2 * (30 + 30 * 31 // 2) + 1
    assert s["rival_held_out_error"] < s["held_out_error"]
    assert s.turned(rows=400)["held_out_error"] < s["held_out_error"] / 2


@CLAIMS.of("learn-dimensions/noise", "scores exactly its target", "About half")
def noise(s):
    X, y, train, _ = split(s.scene)
    rows = np.column_stack([np.ones(len(train)), X[train]])
    assert rows @ np.linalg.lstsq(rows, 2 * y[train] - 1)[0] == approx(2 * y[train] - 1)
    assert s["training_error"] == 0 and 0.4 <= s["held_out_error"] <= 0.6
