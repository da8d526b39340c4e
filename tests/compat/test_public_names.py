"""The public surface. A line of signatures.txt may gain an optional argument, and never goes."""

import inspect
import pkgutil
from pathlib import Path

import playground
from playground import core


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


def surface():
    for module in (playground, core):
        for name in sorted(module.__all__):
            value, full = getattr(module, name), f"{module.__name__}.{name}"
            is_class = inspect.isclass(value)
            yield full + ("" if is_class and issubclass(value, Exception) else signature(value))
            if is_class:
                yield from members(full, value)
    for name, result in results():
        yield from members(f"playground.core.{name}(…)", type(result))


def test_the_public_signatures_are_the_recorded_ones():
    recorded = (Path(__file__).parent / "signatures.txt").read_text("utf-8").splitlines()
    assert list(surface()) == recorded


def test_every_other_module_is_private():
    for package, public in ((playground, ["core"]), (core, [])):
        assert [
            m.name for m in pkgutil.iter_modules(package.__path__) if m.name[0] != "_"
        ] == public
