import re

from sklearn.neighbors import NearestCentroid

from playground import create_app, preset, render
from playground._labs import LABS
from tests.labs.test_every_lab import check
from tests.servers import ROOT


def test_the_example_lab_in_the_docs_works(monkeypatch):
    (code,) = re.findall(
        r"```python\n(.*?)```", (ROOT / "docs/architecture.md").read_text("utf-8"), re.S
    )
    module = {}
    exec(code, module)
    monkeypatch.setitem(LABS, "nearest", module["LAB"])

    scene = preset("cigars", lab="nearest")
    X, y = scene.points[:, :2], scene.points[:, 2]
    assert (
        render(scene).numbers["errors"] == (NearestCentroid().fit(X, y).predict(X) != y).sum() > 0
    )
    assert [control["id"] for control in check(scene)["controls"]] == ["means"]
    assert "Nearest mean" in create_app().server.test_client().get("/_dash-layout").text
