"""An app that was given a learner, and the live page that `show` serves."""

import json
import sys
from types import SimpleNamespace
from urllib.error import URLError
from urllib.parse import urlsplit
from urllib.request import ProxyHandler, Request, build_opener

import numpy as np
import psutil
import pytest

import playground
from playground import Scene, create_app, preset
from playground._export import EXPORTS
from playground._learner import given
from tests.learner.students import irls, upright_at

SCENE = preset("overlap", lab="learner")


def asked(scene=SCENE, **more):
    return {"scene": json.loads(scene.to_json()), **more}


def headline(reply):
    view = reply["view"]
    return view["frames"][str(view["step"])]["headline"]


def rendered(app, **request):
    return app.server.test_client().post("/api/render", json=asked(**request)).json


def has_tab(app):
    return "Your code" in app.server.test_client().get("/_dash-layout").text


def test_each_app_has_its_own_learner_or_none():
    apps = [create_app(learner=upright_at(-9)), create_app(learner=irls), create_app()]
    assert list(map(has_tab, apps)) == [True, True, False]
    first, second, third = (headline(rendered(app)) for app in apps)
    assert first == "Your code gets 40 of 80 points wrong."
    assert second == playground.render(SCENE, learner=irls).status.split(" Logistic")[0]
    assert "own code, which is not here" in third


def test_without_the_learner_its_points_can_be_taken_to_another_lab():
    reply = rendered(create_app(), action={"do": "press", "knob": "leave"})
    assert reply["patch"]["lab"] == "compare" and "points" not in reply["patch"]


@pytest.mark.slow
@pytest.mark.parametrize("learner", [irls, None])
def test_edits_and_exports_work_in_the_lab(learner):
    client = create_app(learner=learner).server.test_client()
    for action in ({"do": "preset", "preset": "xor"}, {"do": "standardise"}, {"do": "fit"}):
        assert (
            client.post("/api/render", json=asked(action=action)).json["view"]["lab"] == "learner"
        )
    opened = client.post(
        "/api/open", data="x,y,class\n0,0,a\n1,1,b\n", query_string={"into": SCENE.to_json()}
    )
    assert opened.json["scene"]["lab"] == "learner"
    for kind in EXPORTS:
        status = client.post(f"/api/export/{kind}", json=asked()).status_code
        assert status == 200 or (learner is None and status == 400), kind


def test_the_exported_script_repeats_the_errors(capsys):
    client = create_app(learner=irls).server.test_client()
    exec(client.post("/api/export/fit.py", json=asked()).text, {})
    errors = playground.render(SCENE, learner=irls).numbers["errors"]
    assert f"errors = {errors:.0f}\n" in capsys.readouterr().out


def test_a_request_cannot_name_a_learner():
    client = create_app().server.test_client()
    named = asked(learner="tests.learner.students.irls")
    named["scene"]["learner"] = named["learner"]
    reply = client.post("/api/render", json=named, query_string={"learner": named["learner"]})
    assert "not here" in headline(reply.json)


def test_a_random_learner_plays_the_run_whose_end_is_on_show():
    rng = np.random.default_rng(0)
    app = create_app(learner=lambda X, y: [(rng.normal(size=2), 0) for _ in range(4)])
    still, run = (rendered(app, detail=detail)["view"] for detail in ("still", "run"))
    formulas = [view["pool"][view["frames"]["3"]["formula"][0]] for view in (still, run)]
    assert formulas[0] == formulas[1] and len(run["frames"]) == 4


def test_code_that_is_too_slow_for_a_drag_runs_after_it(monkeypatch):
    monkeypatch.setattr(given, "SECONDS_IN_A_DRAG", 0.0)
    app = create_app(learner=lambda X, y: (np.ones(2), 0))
    assert "too slow" in headline(rendered(app, detail="live"))
    assert "points wrong" in headline(rendered(app))


@pytest.fixture
def show():
    pages = []

    def showing(*arguments, **options):
        pages.append(playground.show(*arguments, **options))
        return pages[-1]

    yield showing
    for page in pages:
        page.close()


@pytest.fixture
def notebook(monkeypatch):
    """Stands in for IPython in a kernel. `cell` is the one that is running."""
    book = SimpleNamespace(cell="a", shown=[])
    kernel = SimpleNamespace(get_parent=lambda: {"metadata": {"cellId": book.cell}})
    ipython = SimpleNamespace(
        get_ipython=lambda: SimpleNamespace(kernel=kernel),
        display=SimpleNamespace(display=lambda bundle, raw: book.shown.append(bundle["text/html"])),
    )
    assert playground.show  # Dash is imported first, since it too looks for IPython
    monkeypatch.setitem(sys.modules, "IPython", ipython)
    return book


def fetch(page, path, body=None):
    data = None if body is None else json.dumps(body).encode()
    request = Request(page.url + path, data, {"Content-Type": "application/json"})
    with build_opener(ProxyHandler({})).open(request) as response:
        return response.read().decode()


def publish(page, text):
    """As the page does when its picture comes to rest."""
    callbacks = json.loads(fetch(page, "_dash-dependencies"))
    [output] = [each["output"] for each in callbacks if each["inputs"][0]["id"] == "scene"]
    inputs = [{"id": "scene", "property": "data", "value": text}]
    body = {"output": output, "outputs": [], "inputs": inputs, "changedPropIds": ["scene.data"]}
    fetch(page, "_dash-update-component", body)


def live_headline(page):
    return headline(json.loads(fetch(page, "api/render", asked())))


def listening():
    connections = psutil.Process().net_connections()
    return {each.laddr for each in connections if each.status == psutil.CONN_LISTEN}


def test_showing_again_keeps_the_server_and_the_points_and_takes_the_new_function(show):
    before = listening()
    page = show(learner=upright_at(-9))
    assert "40 of 80" in live_headline(page)
    drawn = Scene(lab="learner", classes=("A", "B"), points=[(1.25, 2, 0), (3, 4, 1)])
    publish(page, drawn.to_json())
    publish(page, "not a scene")
    assert "1.25" in fetch(page, "_dash-layout")
    again = show(learner=upright_at(0))
    assert again.url == page.url and "40 of 80" not in live_headline(again)
    assert again.X.tolist() == [[1.25, 2], [3, 4]] and again.y.tolist() == [0, 1]
    assert listening() - before == {("127.0.0.1", urlsplit(page.url).port)}

    page.close()
    assert listening() == before and page.scene == drawn
    with pytest.raises(URLError):
        fetch(page, "health")
    assert "40 of 80" in live_headline(show(learner=upright_at(9)))


def test_a_scene_opens_in_its_own_lab_unless_there_is_a_learner(show):
    scene = preset("cigars", lab="fisher")
    assert show(scene).scene == scene
    page = show(scene, irls)
    assert page.scene.lab == "learner" and np.array_equal(np.c_[page.X, page.y], scene.points)
    assert show().scene.lab == "perceptron" and len(page.X) == 80
    with pytest.raises(TypeError, match="learner=f"):
        show(irls)


def test_a_cell_that_is_run_again_keeps_what_was_drawn_unless_its_scene_is_new(show, notebook):
    page = show(preset("and"), irls)
    publish(page, page.scene.replace(points=page.scene.points[:3]).to_json())
    assert len(show(preset("and"), upright_at(0)).X) == 3
    assert len(show(preset("moons"), irls).X) == 80


def test_each_cell_has_a_page_of_its_own_on_the_one_server(show, notebook):
    first = show(preset("and"), upright_at(-9))
    notebook.cell = "b"
    second = show(preset("moons"), upright_at(0))
    assert urlsplit(first.url).port == urlsplit(second.url).port
    assert [
        f'src="{page.url}"' in frame
        for page, frame in zip((first, second), notebook.shown, strict=True)
    ] == [True, True]
    assert (len(first.X), len(second.X)) == (4, 80)
    assert "40 of 80" in live_headline(first) and "40 of 80" not in live_headline(second)
    first.close()
    assert "ok" in fetch(second, "health")
