"""A setting that changes the result, and is not at its default, is never hidden."""

from dataclasses import replace

import pytest

from playground import preset, render
from playground._labs import LABS
from playground._labs.kit import Button, Choice, Numbers, Toggle
from playground._render.render import Rendering
from playground._render.wire import describe


def places(scene):
    view = describe(Rendering(scene), whole_run=False)
    return {control["id"]: control["place"] for control in view["controls"]}


def off_default(knob):
    if isinstance(knob, Numbers):
        return [0.3 * (i + 1) for i in range(knob.size)]
    return next(value for value in reversed(knob.extremes()) if value != knob.default)


def settings_around(knob, lab):
    """Those in which it applies, and then each value of each choice that could put it away."""
    applying = {name: values[0] for name, values in knob.when.items()}
    yield applying
    for other in lab.knobs:
        if other.id in knob.when and isinstance(other, Choice | Toggle):
            yield from (applying | {other.id: value} for value in other.extremes())


@pytest.mark.parametrize("lab", LABS.values(), ids=LABS)
def test_a_changed_knob_is_in_view_unless_it_changes_no_number(lab, share_of):
    opening = preset(lab.presets[0], lab=lab.id)
    knobs = [knob for knob in lab.knobs if knob.label and not isinstance(knob, Button)]
    for knob in share_of([knob for knob in knobs if knob.more or knob.when]):
        for around in settings_around(knob, lab):
            usual = replace(opening, knobs={**opening.knobs, **around, knob.id: knob.default})
            changed = replace(usual, knobs={**usual.knobs, knob.id: off_default(knob)})
            if places(changed).get(knob.id) in (None, "more"):
                assert render(changed).numbers == pytest.approx(
                    render(usual).numbers, nan_ok=True
                ), (knob.id, around)


def test_knobs_are_put_away_at_their_defaults_and_brought_out_off_them():
    usual = preset("overlap", lab="logistic")
    assert (places(usual)["limit"], places(usual).get("threshold")) == ("more", None)
    changed = replace(usual, knobs={**usual.knobs, "limit": 5, "threshold": 0.8})
    assert (places(changed)["limit"], places(changed)["threshold"]) == ("controls", "controls")
