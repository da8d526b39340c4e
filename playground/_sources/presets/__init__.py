"""Every preset. A module here adds its own by listing them as `PRESETS`."""

from importlib import import_module
from pkgutil import iter_modules

from playground._sources.presets import basic
from playground._sources.presets.preset import Preset

_NAMES = [module.name for module in iter_modules(__path__)]
_MODULES = [basic, *(import_module(f"{__name__}.{name}") for name in _NAMES)]
CATALOGUE: dict[str, Preset] = {
    preset.id: preset for module in _MODULES for preset in getattr(module, "PRESETS", ())
}
