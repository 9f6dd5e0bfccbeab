"""Makes the modules in a self-check's archive importable. It runs before any of them."""

import __future__

import sys
from importlib import import_module
from importlib.abc import Loader
from importlib.machinery import ModuleSpec
from types import ModuleType
from zipfile import ZipFile

PACKAGE = "ml_self_check"


class _Importer(Loader):
    def __init__(self, archive: ZipFile) -> None:
        self._archive = archive

    def find_spec(self, name: str, *_: object) -> ModuleSpec | None:
        return ModuleSpec(name, self, is_package=True) if _is_ours(name) else None

    def exec_module(self, module: ModuleType) -> None:
        file = f"{module.__name__}.py"
        if file in self._archive.namelist():
            # Names that only annotations use have been left out.
            flags = __future__.annotations.compiler_flag
            exec(compile(self._archive.read(file), file, "exec", flags), vars(module))


def _is_ours(name: str) -> bool:
    return name.partition(".")[0] == PACKAGE


def load(archive: ZipFile, entry: str) -> ModuleType:
    for name in [name for name in sys.modules if _is_ours(name)]:
        del sys.modules[name]  # from another handout, or an earlier run of the notebook's cell
    sys.meta_path.insert(0, _Importer(archive))
    return import_module(f"{PACKAGE}.handout.inside.{entry}")
