"""The engine says the same in the browser, with its other NumPy and 32-bit integers, as here."""

import json

import numpy as np

from playground._labs import LABS
from playground._site.engine import answer
from playground._sources.presets import CATALOGUE
from tests.labs.helpers import scene_of
from tests.labs.test_every_lab import CASES
from tests.visual.check import checks

ASK = """return (async () => {
    const { python } = await import("#edit/state/python.js");
    const replies = [];
    for (const request of JSON.parse(arguments[0])) replies.push(await python.render(request));
    return JSON.stringify(replies);
  })()"""


def on_both(page, requests):
    page.driver.set_script_timeout(600)
    there = json.loads(page.js(ASK, json.dumps(requests)))
    here = [json.loads(answer("render", json.dumps(request).encode())[1]) for request in requests]
    return zip(requests, here, there, strict=True)


def words(reply):
    """Every sentence, formula, table and label."""
    view = reply["view"]
    [frame] = view["frames"].values()
    said = [view["length"], *view["notes"], frame["headline"], frame["detail"], frame["caption"]]
    return said + [
        item[key] for item in view["pool"] for key in ("math", "rows", "text") if key in item
    ]


def test_presets_and_scenes_are_the_same_on_both_sides(page, subtests):
    page.open("preset=empty")
    presets = [{"action": {"do": "open", "query": f"preset={name}"}} for name in CATALOGUE]
    for request, here, there in on_both(page, presets):
        with subtests.test(request["action"]["query"]):
            points = [np.array(reply["patch"]["points"]) for reply in (here, there)]
            np.testing.assert_allclose(*points, rtol=1e-12, atol=1e-12)
            assert words(here) == words(there)

    scenes = {check.name: check.shown[0] for check in checks() if not check.address}
    for lab in LABS:
        scenes |= {f"{lab}: {case['kind']}": scene_of(lab, case["X"], case["y"]) for case in CASES}
    # Its two axes have the same J, so either may come first.
    del scenes["fisher: with many classes, regions share a colour"]
    requests = [{"scene": json.loads(scene.to_json())} for scene in scenes.values()]
    for name, (_, here, there) in zip(scenes, on_both(page, requests), strict=True):
        with subtests.test(name):
            assert words(here) == words(there)

    specks = scenes["gaussian"].replace(points=scenes["gaussian"].points * [1e-170, 1e-170, 1])
    [(_, _, there)] = on_both(page, [{"scene": json.loads(specks.to_json())}])
    assert "These numbers are too large or too small to draw." in words(there)
