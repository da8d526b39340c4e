import numpy as np
import pytest

from playground import SceneError, preset
from playground._sources import presets
from playground._sources.addresses import from_query

SAMPLED = [name for name, recipe in presets.CATALOGUE.items() if recipe.size]


def test_no_two_presets_share_an_id():
    recipes = {id(p): p.id for module in presets._MODULES for p in getattr(module, "PRESETS", ())}
    assert sorted(recipes.values()) == sorted(presets.CATALOGUE)


@pytest.mark.parametrize("name", SAMPLED)
def test_a_sample_has_the_size_asked_for_and_follows_its_seed(name):
    for n in (0, 1, 2, 3, 7, 201):
        for noise in (0, 3):
            assert len(preset(name, n=n, noise=noise).points) == n
    assert preset(name, seed=5) == preset(name, seed=5)
    assert not np.array_equal(preset(name, seed=5).points, preset(name, seed=6).points)


def test_a_typed_address_sets_the_lab_the_sample_and_knobs():
    scene = from_query(
        {"lab": "Perceptron", "preset": "XOR", "n": "200", "rate": "0.5", "bias": "off"}
    )
    assert (scene.lab, len(scene.points)) == ("perceptron", 200)
    assert (scene.knobs["rate"], scene.knobs["bias"]) == (0.5, False)


def test_a_typed_knob_does_what_its_widget_does():
    scene = from_query({"lab": "lifting", "map": "bowl"})
    assert (scene.source["preset"], scene.knobs["learner"]) == ("rings", "logistic")


@pytest.mark.parametrize(
    ("query", "cause"),
    [
        ({"n": "many"}, "must be a number"),
        ({"n": "1e9"}, "20,000"),
        ({"preset": "x"}, "no preset"),
        ({"n": "nan"}, "whole number"),
    ],
)
def test_a_wrong_address_names_its_cause(query, cause):
    with pytest.raises(SceneError, match=cause):
        from_query(query)
