"""What Python really sends has the types that the page's scripts are checked against."""

import json
import shutil
import subprocess

from playground._engine.config import page_config
from playground._engine.operations import OPERATIONS
from playground._labs import LABS
from playground._scene.documents import to_json
from scripts import wire_types
from tests.servers import ROOT


def ask(path, body, **options):
    return json.loads(to_json(OPERATIONS[path].run(body, options)))


def complaints(folder, typed_values):
    """TypeScript's, about literals declared as these types. No field may be missing or extra."""
    shutil.copy(wire_types.TARGET, folder)
    lines = [
        f'export const value{i}: import("./wire").{kind} = {json.dumps(value)};'
        for i, (kind, value) in enumerate(typed_values)
    ]
    (folder / "values.ts").write_text("\n".join(lines))
    command = ["node", ROOT / "node_modules/typescript/bin/tsc", "--noEmit", "--strict"]
    command += ["--lib", "es2023", "values.ts"]
    return subprocess.run(command, cwd=folder, capture_output=True, text=True).stdout


def test_the_declarations_are_made_from_the_shapes():
    assert wire_types.TARGET.read_text("utf-8") == wire_types.declarations(), wire_types.__doc__


def test_real_replies_have_the_declared_types(tmp_path):
    replies = [ask("render", {"action": {"do": "open", "query": f"lab={lab}"}}) for lab in LABS]
    scene = replies[0]["patch"]
    step = ask("lesson/<name>", b"", name="exercises")["steps"][2]
    values = [
        *(("Rendered", reply) for reply in replies),
        *(("Scene", reply["patch"]) for reply in replies),
        ("Linked", ask("link", {"scene": scene, "base": ""})),
        ("Opened", ask("open", b"x,y,class\n1,2,a\n3,4,b")),
        ("Opened", ask("open", b"a,b,c,d\n1,2,5,x\n3,4,7,y")),
        ("OpenLesson", ask("lesson/<name>", b"", name="dhs")),
        ("Marked", ask("mark", {"scene": step["scene"], "task": step["task"], "answer": None})),
        (
            "Rendered",
            ask("render", {"scene": scene, "stage": {"show": [], "words": {"text": "$x$"}}}),
        ),
        ("PageConfig", json.loads(to_json(page_config("/", "plotly.js", None)))),
    ]
    assert complaints(tmp_path, values) == ""


def test_a_missing_or_extra_field_would_be_noticed(tmp_path):
    wrong = [("Linked", {"qr": None}), ("Linked", {"link": None, "spare": 1})]
    found = complaints(tmp_path, wrong)
    assert "'link' is missing" in found
    assert "spare" in found
