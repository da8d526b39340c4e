"""Each export, read back by something other than the code that wrote it."""

import csv
import io
import json
import shutil
import subprocess
from html.parser import HTMLParser

import numpy as np
import pytest

from playground import Scene, create_app, load, preset, render
from playground._export import EXPORTS
from playground._export.latex import latex_document
from playground._export.latex_text import as_maths, as_text
from playground._export.sheets import points_csv, steps_csv
from playground._labs import LABS
from playground._sources.addresses import opening
from tests.export.scenes import CLASSES, POINTS, every_mode, oddly_named

every_lab = pytest.mark.parametrize("lab", LABS)
# By hand: (1, 2, 1) is added, then (1, −1, 2) is taken away.
BY_HAND = Scene(lab="perceptron", classes=("A", "B"), points=[[2, 1, 1], [-1, 2, 0]])


def rows_of(text):
    return list(csv.reader(io.StringIO(text.removeprefix("\ufeff"), newline="")))


class Tags(HTMLParser):
    def __init__(self, markup):
        super().__init__()
        self.found = []
        self.feed(markup)

    def handle_starttag(self, tag, attributes):
        self.found.append((tag, dict(attributes)))


def test_points_come_back_exactly_and_no_name_is_a_formula(tmp_path):
    text = points_csv(oddly_named("perceptron").replace(scaling=[1, 1, 2, 2]))
    header, *rows = rows_of(text)
    assert all(name[0] not in "=+-@" for name in [*header, *(row[2] for row in rows)])
    (tmp_path / "points.csv").write_bytes(text.encode())
    back = load(tmp_path / "points.csv")
    assert (back.points.tolist(), back.classes) == (POINTS, CLASSES)


def test_the_steps_are_those_worked_by_hand():
    header, *rows = rows_of(steps_csv(BY_HAND))
    weights = [[row[header.index(name)] for name in ("w0", "w1", "w2")] for row in rows]
    assert weights == [["0", "0", "0"], ["1", "2", "1"], ["0", "3", "-1"]]
    assert r"\begin{bmatrix}{0} \\ {3} \\ {-1}\end{bmatrix}" in latex_document(BY_HAND)


@every_lab
def test_the_last_step_has_the_numbers_on_screen(lab):
    scene = opening(lab).replace(step=-1)
    header, *rows = rows_of(steps_csv(scene))
    last, view = dict(zip(header, rows[-1], strict=True)), render(scene)
    assert len(set(header)) == len(header)
    for name, value in view.numbers.items():
        assert float(last[name]) == value if np.isfinite(value) else last[name] == ""


def test_unicode_and_commands_become_plain_latex():
    assert as_text(r"50% \input{x} é") == r"50\% \textbackslash{}input\{x\} \'{e}"
    assert as_text("w̃₁₂ ≠ 猫") == r"\~{w}\ensuremath{{}_{12}} \ensuremath{\ne} {[U+732B]}"
    assert as_maths(r"\num{−2×10⁻⁵}") == r"{-2\ensuremath{\times}10\ensuremath{{}^{-5}}}"


@every_lab
def test_latex_has_a_glyph_for_all_that_a_lab_writes(lab):
    for scene in every_mode(lab):
        document = latex_document(scene.replace(notation="dhs"))
        assert document.isascii() and r"\num" not in document
        assert "[U+" not in document, document[document.index("[U+") - 60 :][:80]
    assert r"\input" not in latex_document(oddly_named(lab))


@pytest.mark.beyond_chromium
@pytest.mark.skipif(not shutil.which("pdflatex"), reason="pdflatex is not on PATH (TeX Live)")
@every_lab
def test_latex_compiles(lab, tmp_path):
    for scene in (opening(lab), oddly_named(lab)):
        (tmp_path / "steps.tex").write_text(latex_document(scene))
        command = ["pdflatex", "-halt-on-error", "-interaction=nonstopmode", "-draftmode", "steps"]
        result = subprocess.run(command, cwd=tmp_path, capture_output=True, errors="replace")
        assert result.returncode == 0, result.stdout[-800:]


def test_a_notebook_gets_the_same_page_in_a_sandbox():
    view = render(oddly_named("perceptron"))
    ((tag, frame),) = Tags(view._repr_html_()).found
    assert (tag, frame["sandbox"]) == ("iframe", "allow-scripts")
    assert frame["srcdoc"] == view.to_html()
    tags = Tags(view.to_html()).found
    assert not [tag for tag, attributes in tags if "src" in attributes or tag in ("img", "b")]


def test_the_routes_export_an_empty_plane_or_say_why_not():
    client = create_app().server.test_client()
    body = {"scene": json.loads(preset("empty").to_json())}
    answers = {kind: client.post(f"/api/export/{kind}", json=body) for kind in EXPORTS}
    assert "no fit to repeat" in answers.pop("fit.py").json["error"]
    assert {answer.status_code for answer in answers.values()} == {200}
    assert client.post("/api/export/other", json=body).status_code == 404
    assert client.post("/api/export/points.csv", json={}).status_code == 400


@pytest.mark.parametrize(("n", "link", "qr"), [(40, 1, 1), (1000, 1, 0), (10_000, 0, 0)])
def test_a_link_and_a_code_are_offered_while_they_fit(n, link, qr):
    scene = preset("blobs", n=n)
    body = {"scene": json.loads(scene.to_json()), "base": "http://example.org/"}
    answer = create_app().server.test_client().post("/api/link", json=body).json
    assert (bool(answer["link"]), bool(answer["qr"])) == (link, qr)
    assert not link or Scene.from_link(answer["link"]) == scene
