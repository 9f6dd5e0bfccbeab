"""Arguments on their way into the sandbox. Nothing comes back in this form, which is unsafe."""

import marshal
from collections.abc import Iterable
from typing import Any

import numpy as np

from autograder.verdict.plain import dumps, loads, plain

_SCALARS = (float, int, bool)


def packed(cases: Iterable[tuple[Any, ...]]) -> bytes:
    """For `marshal.loads`, and then `unpacked`."""
    return marshal.dumps([[_packed(plain(argument)) for argument in case] for case in cases], 2)


def _packed(argument: Any) -> Any:
    if type(argument) is np.ndarray:
        return argument.shape, argument.dtype.char, argument.tobytes()
    return argument if type(argument) in _SCALARS else dumps(argument)


def unpacked(case: list[Any]) -> list[Any]:
    """Arguments of the caller's own. Made just before each call, they reuse the same memory."""
    arguments = case.copy()
    for position, each in enumerate(case):
        if type(each) is tuple:
            arguments[position] = np.ndarray(*each).copy()
        elif type(each) is bytes:
            arguments[position] = plain(loads(each))
    return arguments


def changed(case: list[Any], arguments: list[Any]) -> list[int]:
    """The positions of the arrays that are no longer as they were unpacked."""
    return [
        position
        for position, each in enumerate(case)
        if type(each) is tuple and arguments[position].tobytes() != each[2]
    ]
