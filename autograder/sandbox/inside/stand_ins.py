"""Modules that replace the real ones for students' code.

Nobody sees a plot that is drawn during grading, and drawing it would take far longer than the
exercise, so the plotting libraries accept everything and do nothing.
"""

import dis
import sys
from collections.abc import Iterator
from types import ModuleType
from typing import Any, NoReturn

import numpy as np

PLOTTING = ("matplotlib", "mpl_toolkits", "pylab", "seaborn", "plotly", "IPython")
PANDAS_PLOTTING = "pandas.plotting._matplotlib"
OFF_LIMITS = ("sklearn", "statsmodels")
_PYPLOT_NAMES = """axhline axis axvline bar clf close figure grid hist imshow legend loglog plot
savefig scatter semilogx semilogy show stem subplot subplots tight_layout title xlabel xlim xscale
xticks ylabel ylim yscale yticks"""


class Inert:
    def __getattr__(self, name: str) -> Any:
        if name.startswith("__"):
            raise AttributeError(name)
        return self

    def __iter__(self) -> Iterator[Any]:
        # `low, high = plt.ylim()` needs exactly two; `zip(colours, folds)` needs enough.
        caller = sys._getframe(1)
        operation, count = caller.f_code.co_code[caller.f_lasti : caller.f_lasti + 2]
        return iter([self] * (count if dis.opname[operation] == "UNPACK_SEQUENCE" else 1000))

    def __exit__(self, *_: object) -> None:
        pass

    def __float__(self) -> float:
        return 0.0

    def __format__(self, _: str) -> str:
        return ""

    def _itself(self, *_: object, **__: object) -> Any:
        return self

    __call__ = __getitem__ = __setitem__ = __enter__ = __neg__ = _itself
    __add__ = __radd__ = __sub__ = __rsub__ = __mul__ = __rmul__ = __truediv__ = _itself


def _subplots(nrows: int = 1, ncols: int = 1, *, squeeze: bool = True, **_: object) -> Any:
    axes = np.empty((nrows, ncols), dtype=object)
    axes.fill(Inert())
    return Inert(), (axes.squeeze()[()] if squeeze else axes)


def make_inert(module: ModuleType) -> None:
    namespace = vars(module)
    namespace.update(dict.fromkeys(_PYPLOT_NAMES.split(), Inert()))
    namespace.update(__getattr__=Inert().__getattr__, __version__="3.10.0", subplots=_subplots)
    if module.__name__.endswith("pylab"):
        for source in (np, np.random, np.linalg):
            names = set(source.__all__) - {"abs", "bool", "max", "min", "pow", "round"}
            namespace.update({name: getattr(source, name) for name in names}, np=np, plt=module)


class OffLimits(ImportError):
    """Raised where a library that would do the exercise is used, not where it is imported."""


class Tripwire:
    def __init__(self, name: str) -> None:
        self._name = name

    def __getattr__(self, name: str) -> "Tripwire":
        if name.startswith("__"):
            raise AttributeError(name)
        return Tripwire(f"{self._name}.{name}")

    def __call__(self, *_: object, **__: object) -> NoReturn:
        raise OffLimits(self._name)

    __mro_entries__ = __call__


def make_off_limits(module: ModuleType) -> None:
    vars(module)["__getattr__"] = Tripwire(module.__name__).__getattr__
