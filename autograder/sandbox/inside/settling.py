"""Skips the passes of a loop that can only repeat earlier ones.

A solver with no early stop reaches the same floating-point state again long before its last
pass. If that state is all that the loop can read, leaving out whole cycles changes no bit of the
answer. Wherever that cannot be shown, every pass is run.
"""

import dis
import re
import sys
from collections.abc import Iterator
from functools import cache
from itertools import chain
from types import CodeType, FrameType, FunctionType, ModuleType, NoneType
from typing import Any

import numpy as np

_FEWEST, _MOST = 60, 100_000  # passes; a longer loop is left to meet the time limit
_STRIDE = 12  # a multiple of the lengths that cycles of rounding errors usually have
_MAX_ITEMS, _MAX_BYTES = 200, 2**16
_SCALARS = (NoneType, float, int, bool, str, range, np.float64, np.int64, np.bool_)
_PURE_MODULES = {"numpy", "numpy.linalg", "math", "copy"}
_HIDDEN_STATE = re.compile(
    r"rand|rng|seed|time|load|save|file|^__(?!edit__|few__|go_on__|printing__|settling__)"
    r"|^(input|open|next|id|eval|exec|locals|vars|globals|[gs]etattr)$"
)
Guard = FunctionType | None


class _Unknown(Exception):
    """Some of the state cannot be compared."""


def settling(items: Any, counter: str, has_exit: bool, is_read: Guard = None) -> Any:
    """Wraps what a `for` runs over. Its body reads `counter` only in passes that `is_read`."""
    if type(items) is range and _FEWEST <= len(items[: _MOST + 1]) <= _MOST:
        # A loop that can stop early usually does, so looking at it often would be wasted.
        gap = _STRIDE * (5 if has_exit else 1)
        return chain.from_iterable(_stretches(items, counter, is_read, sys._getframe(1), gap))
    return items


def _stretches(
    items: range, counter: str, is_read: Guard, frame: FrameType, gap: int
) -> Iterator[range]:
    """The passes to run. The state is looked at between these, which are at least `gap` long."""
    done, unsettled, stride, before = 0, 0, _STRIDE + gap, None
    while done + 2 * stride < len(items):
        yield items[done : done + stride]
        done, unsettled = done + stride, unsettled + stride
        try:
            state = _State(frame, counter).values
            if state == before and (
                cycles := _unread(items[done - stride : -1], is_read) // stride
            ):
                done, unsettled = done + (cycles - 1) * stride, 0
        except Exception:  # looking must never be what makes the code fail
            break
        before, stride = state, gap + unsettled // (6 * _STRIDE) * _STRIDE
    yield items[done:]


def _unread(passes: range, is_read: Guard) -> int:
    """How many of these come before the first that reads the counter."""
    if is_read is None:
        return len(passes)
    if not all(type(cell.cell_contents) in _SCALARS for cell in is_read.__closure__ or ()):
        raise _Unknown
    return next((at for at, each in enumerate(passes) if is_read(each)), len(passes))


class _State:
    """Everything that the code of a frame can reach, flattened."""

    def __init__(self, frame: FrameType, counter: str) -> None:
        self.values: list[object] = []
        self._seen: dict[int, int] = {}
        self._namespace = frame.f_globals
        self._add_globals(frame.f_code)
        for name, value in frame.f_locals.items():
            if name != counter:
                self.values.append(name)
                self._add(value)

    def _add_globals(self, code: CodeType) -> None:
        for name in _names(code):
            if name in self._namespace:
                self._add(self._namespace[name])

    def _add(self, value: Any) -> None:
        kind, values = type(value), self.values
        if len(values) > _MAX_ITEMS:
            raise _Unknown
        if kind in _SCALARS:
            values.append((kind, value.hex() if isinstance(value, float) else value))
        elif id(value) in self._seen:
            values.append(self._seen[id(value)])  # two names for one array are part of the state
        else:
            self._seen[id(value)] = len(values)
            self._add_object(value, kind)

    def _add_object(self, value: Any, kind: type) -> None:
        if kind is np.ndarray and value.dtype.kind in "fib" and value.nbytes <= _MAX_BYTES:
            self.values.append((value.dtype, value.shape, value.strides, value.tobytes()))
            self._add(value.base)
        elif kind in (list, tuple, dict):
            self.values.append((kind, len(value)))
            for item in chain(value, value.values()) if kind is dict else value:
                self._add(item)
        elif kind is FunctionType and value.__globals__ is self._namespace:
            self.values.append(value.__code__)
            self._add_globals(value.__code__)
            cells = [cell.cell_contents for cell in value.__closure__ or ()]
            for part in (*cells, value.__defaults__, value.__kwdefaults__, vars(value)):
                self._add(part)
        elif _is_pure(value):
            self.values.append(id(value))
        else:
            raise _Unknown


def _is_pure(value: Any) -> bool:
    if isinstance(value, ModuleType):
        return value.__name__ in _PURE_MODULES
    origin = getattr(value, "__module__", None)
    return callable(value) and origin in _PURE_MODULES and not _HIDDEN_STATE.search(value.__name__)


@cache
def _names(code: CodeType) -> tuple[str, ...]:
    """The globals, attributes and modules that it names."""
    inner = [name for each in code.co_consts if isinstance(each, CodeType) for name in _names(each)]
    has_import = dis.opmap["IMPORT_NAME"] in code.co_code[::2]
    steps = dis.get_instructions(code) if has_import else []
    imported = {step.argval for step in steps if step.opname == "IMPORT_NAME"}
    if imported - _PURE_MODULES or any(map(_HIDDEN_STATE.search, code.co_names)):
        raise _Unknown
    return (*code.co_names, *inner)
