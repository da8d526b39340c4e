"""The public surface. signatures.txt is as released; new names go in signatures-added.txt."""

import hashlib
import inspect
import pkgutil
import re
from pathlib import Path

import pytest

import playground
from playground import core
from playground.core._classifier import Result

HERE = Path(__file__).parent
RELEASED = (HERE / "signatures.txt").read_text("utf-8").splitlines()
ADDED = (HERE / "signatures-added.txt").read_text("utf-8").splitlines()


def signature(function):
    parameters = inspect.signature(function).parameters.values()
    bare = [
        p.replace(annotation=p.empty) for p in parameters if p.name != "self" and p.name[0] != "_"
    ]
    return str(inspect.Signature(bare))


def members(name, kind):
    fields = set(getattr(kind, "__dataclass_fields__", ()))
    for member in sorted((fields | set(dir(kind))) - set(dir(ValueError))):
        if member[0] != "_":
            value = getattr(kind, member, None)
            yield f"{name}.{member}{signature(value) if callable(value) else ''}"


def results():
    X, y = [[0, 0], [1, 2], [2, 0], [1, 1], [3, 2], [2, 4]], [0, 0, 1, 1, 0, 1]
    learners = (core.perceptron, core.least_squares, core.fisher, core.gaussian, core.logistic)
    for learn in (*learners, core.separability, core.fisher_directions):
        yield learn.__name__, learn(X, y)
    for combine in (core.one_vs_rest, core.one_vs_one):
        yield combine.__name__, combine(X, y, core.least_squares)


def is_fit(kind):
    return issubclass(kind, Result) and kind is not core.Hyperplane


def surface():
    for module in (playground, core):
        for name in sorted(module.__all__):
            value, full = getattr(module, name), f"{module.__name__}.{name}"
            is_class = inspect.isclass(value)
            # Fits come from the learners, so how their types are built is not promised.
            unbuilt = is_class and (issubclass(value, Exception) or is_fit(value))
            yield full + ("" if unbuilt else signature(value))
            if is_class:
                yield from members(full, value)
    for name, result in results():
        yield from members(f"playground.core.{name}(…)", type(result))


def name_of(line):
    return re.sub(r"\((?!…).*", "", line)


def keeps(promised, now):
    """Whether `now` is the promised line, perhaps with optional arguments after each kind."""
    positional, star, _ = promised.partition(", *, ")
    if star:
        now = re.sub(re.escape(positional) + r"(, \w+=[^,]+)*", lambda _: positional, now, count=1)
    if promised.endswith("()") and now != promised:  # the first argument has no comma before it
        now = now.replace(promised[:-1], promised[:-1] + ", ", 1)
    optional = r"(, \*|, \w+=[^,]+)*\)" if promised.endswith(")") else ""
    return bool(re.fullmatch(re.escape(promised.removesuffix(")")) + optional, now))


def test_the_released_record_is_never_edited():
    digest = hashlib.sha256("\n".join(RELEASED).encode()).hexdigest()
    assert digest == "5f7353ebf87d9331fdb43908596cd45ff1d1c58bdf9dca6bb772c520999740cf"


def test_every_promised_signature_still_works_and_nothing_else_is_public():
    offered = {name_of(line): line for line in surface()}
    broken = [p for p in RELEASED + ADDED if not keeps(p, offered.get(name_of(p), ""))]
    assert broken == []
    assert offered.keys() - set(map(name_of, RELEASED + ADDED)) == set()


@pytest.mark.parametrize(
    ("now", "kept"),
    [("f(X, a=1, *, b=2)", True), ("f(X, a=1, b)", False), ("f(X, a=12)", False), ("f(X)", False)],
)
def test_only_an_optional_argument_may_be_added(now, kept):
    assert keeps("f(X, a=1)", now) is kept


def test_every_other_module_is_private():
    for package, public in ((playground, ["core"]), (core, [])):
        assert [
            m.name for m in pkgutil.iter_modules(package.__path__) if m.name[0] != "_"
        ] == public
