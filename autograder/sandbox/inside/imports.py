"""Where students' imports lead: their own modules, the allowed libraries, or a stand-in."""

import sys
from collections.abc import Callable, Mapping
from importlib.abc import Loader
from importlib.machinery import ModuleSpec, PathFinder
from types import ModuleType

from autograder.sandbox.inside import stand_ins

# The current student's helper modules, each with the function that fills it in.
helpers: dict[str, Callable[[ModuleType], None]] = {}


class Filler(Loader):
    def __init__(self, fill: Callable[[ModuleType], None]) -> None:
        self._fill = fill

    def exec_module(self, module: ModuleType) -> None:
        self._fill(module)


class Finder:
    def __init__(self, allowed: Mapping[str, ModuleSpec | None]) -> None:
        self._allowed = allowed

    def find_spec(self, name: str, *_: object) -> ModuleSpec | None:
        top = name.partition(".")[0]
        if top in stand_ins.PLOTTING or name.startswith(stand_ins.PANDAS_PLOTTING):
            fill: Callable[[ModuleType], None] = stand_ins.make_inert
        elif top in self._allowed:
            return self._allowed.get(name)
        elif top in stand_ins.OFF_LIMITS:
            fill = stand_ins.make_off_limits
        elif name in helpers:
            fill = helpers[name]
        else:
            return None
        return ModuleSpec(name, Filler(fill), is_package=True)


def install(folders: Mapping[str, str]) -> None:
    # Looked up now: the sandbox cannot list site-packages.
    allowed = {name: PathFinder.find_spec(name, [at]) for name, at in folders.items()}
    sys.meta_path.insert(0, Finder(allowed))
    sys.path[:] = [entry for entry in sys.path if entry not in sys.argv[2:]]


def set_helpers(fillers: Mapping[str, Callable[[ModuleType], None]]) -> None:
    for name in helpers:
        sys.modules.pop(name, None)
    helpers.clear()
    helpers.update({name: fill for name, fill in fillers.items() if name not in sys.modules})
