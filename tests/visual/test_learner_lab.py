"""The geometry of the lab that plays a user's code, which no scene file can hold."""

import pytest

from playground import preset
from playground._render.staging import Staging
from tests.learner.students import irls
from tests.visual import geometry
from tests.visual.check import against_baseline


@pytest.mark.parametrize(("name", "learner"), [("learner", irls), ("learner-absent", None)])
def test_geometry(name, learner, pytestconfig):
    scene = preset("overlap", lab="learner")
    scene = scene.replace(knobs={**scene.knobs, "beside": "fisher"})
    record = geometry.record(scene, Staging(), learner)
    assert not against_baseline(name, record, update=pytestconfig.getoption("--update-baselines"))
