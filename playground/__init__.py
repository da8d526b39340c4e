"""A playground for linear discriminants. The methods themselves are in `playground.core`."""

from importlib import import_module as _import_module
from typing import TYPE_CHECKING as _TYPE_CHECKING

if _TYPE_CHECKING:
    from playground._check.checking import check
    from playground._engine.view import View, render
    from playground._limits import SceneError
    from playground._scene import Scene
    from playground._sources.addresses import preset
    from playground._sources.files import load
    from playground._web.app import create_app
    from playground._web.live import show

__all__ = ["Scene", "SceneError", "View", "check", "create_app", "load", "preset", "render", "show"]

# Each name is imported on first use, so that `playground.core` costs neither the labs nor Dash.
_HOMES = {
    "Scene": "_scene",
    "SceneError": "_limits",
    "View": "_engine.view",
    "check": "_check.checking",
    "create_app": "_web.app",
    "load": "_sources.files",
    "preset": "_sources.addresses",
    "render": "_engine.view",
    "show": "_web.live",
}


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module 'playground' has no attribute {name!r}")
    return getattr(_import_module(f"playground.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
