"""The starter notebooks: written without harm, unsolved as shipped, and true once solved."""

import inspect
import re

import nbformat
import pytest
from nbclient import NotebookClient

import playground
from playground.__main__ import main
from tests import servers
from tests.check import solutions

# What each notebook's words say of its results.
CLAIMS = {
    "1-perceptron": """
assert run(AND_X, AND_t)[-1].tolist() == [-4, 3, 2]
assert len(run(page.X, page.y)) - 1 <= bound
assert len(run(page.X + 20, page.y, passes=1000)) > 10 * len(run(page.X, page.y))
assert raw_error > 0.1 and scaled_error < 0.06
""",
    "2-fisher-and-lda": """
assert ratios.round(2).tolist() == [1, 5.9, -7.13, -10.1]
assert 0.99 * best < searched <= best
cigars = playground.preset("cigars")
errors = [playground.render(cigars, f).numbers["errors"] for f in (join_the_means, fisher)]
assert errors[0] > 3 * errors[1]
assert training_errors < 3 < left_out_errors(noisy, y)
""",
    "3-descent-and-irls": """
assert np.isclose(raw_irls, scaled_irls) and raw_descent > 2 * raw_irls
assert np.isclose(scaled_descent, scaled_irls, rtol=0.01)
assert np.allclose(jumped[-1], playground.core.logistic(irls_page.X, irls_page.y).weights)
""",
}


@pytest.fixture
def folder(tmp_path):
    main(["notebooks", str(tmp_path / "lab")])
    return tmp_path / "lab"


def blanks(notebook):
    return [cell for cell in notebook.cells if "fill-in" in cell.metadata.get("tags", [])]


def name_in(cell):
    return re.match(r"def (\w+)", cell.source)[1]


def test_a_students_work_is_never_replaced(folder, capsys):
    assert sorted(path.stem for path in folder.glob("*.ipynb")) == list(CLAIMS)
    (folder / "1-perceptron.ipynb").write_text("my work")
    (folder / "2-fisher-and-lda.ipynb").unlink()
    main(["notebooks", str(folder)])
    assert (folder / "1-perceptron.ipynb").read_text() == "my work"
    assert (folder / "2-fisher-and-lda.ipynb").exists()
    assert f"Kept {folder / '1-perceptron.ipynb'}" in capsys.readouterr().out


def test_a_folder_that_cannot_be_made_is_explained(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(SystemExit, match="Cannot write in"):
        main(["notebooks", str(tmp_path / "file")])


@pytest.mark.parametrize("name", CLAIMS)
def test_a_notebook_comes_unsolved_and_its_checks_say_so(folder, name):
    notebook = nbformat.read(folder / f"{name}.ipynb", 4)
    nbformat.validate(notebook)
    assert not any(cell.get("outputs") for cell in notebook.cells)
    names = {"np": solutions.np}
    for cell in blanks(notebook):
        assert cell.source.endswith("raise NotImplementedError")
        exec(cell.source, names)
    code = "\n".join(cell.source for cell in notebook.cells)
    checked = re.findall(r'playground\.check\("(\w+)", (\w+)\)', code)
    assert checked
    for method, function in checked:
        assert playground.check(method, names[function]).startswith("Your function is not written")


@pytest.mark.slow
@pytest.mark.parametrize("name", CLAIMS)
def test_a_solved_notebook_runs_whole_in_a_kernel(folder, name, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(servers.ROOT))
    monkeypatch.setenv("IPYTHONDIR", str(folder / "ipython"))
    notebook = nbformat.read(folder / f"{name}.ipynb", 4)
    for cell in blanks(notebook):
        cell.source = inspect.getsource(getattr(solutions, name_in(cell)))
    notebook.cells.append(nbformat.v4.new_code_cell(CLAIMS[name]))
    NotebookClient(notebook, timeout=180, resources={"metadata": {"path": folder}}).execute()
    nbformat.write(notebook, folder / "solved.ipynb")
    for cell in notebook.cells:
        assert not any(output.get("name") == "stderr" for output in cell.get("outputs", []))
        if cell.source.startswith("playground.check"):
            (report,) = cell.outputs
            assert report.data["text/plain"].startswith("Right.")
            assert "Right." in report.data["text/html"]
