"""Arguments on their way into the sandbox. Nothing comes back in this form, which is unsafe."""

import marshal
from collections.abc import Iterable
from typing import Any

import numpy as np

from autograder.verdict.plain import dumps, loads, plain

_SCALARS = (float, int, bool)
# The scalars in their places, then each array and each other value with its position.
Packed = tuple[list[Any], list[tuple[int, tuple[int, ...], str, bytes]], list[tuple[int, bytes]]]


def packed(cases: Iterable[tuple[Any, ...]]) -> bytes:
    """For `marshal.loads`, and then `unpacked`."""
    return marshal.dumps([_packed([*map(plain, case)]) for case in cases], 2)


def _packed(arguments: list[Any]) -> Packed:
    arrays, others = [], []
    for position, each in enumerate(arguments):
        if type(each) is np.ndarray:
            arrays.append((position, each.shape, each.dtype.char, each.tobytes()))
        elif type(each) not in _SCALARS:
            others.append((position, dumps(each)))
    return [each if type(each) in _SCALARS else None for each in arguments], arrays, others


def unpacked(case: Packed) -> list[Any]:
    """Arguments of the caller's own. Made just before each call, they reuse the same memory."""
    arguments = case[0].copy()
    for position, shape, kind, content in case[1]:
        arguments[position] = np.ndarray(shape, kind, content).copy()
    for position, encoded in case[2]:
        arguments[position] = plain(loads(encoded))
    return arguments


def changed(case: Packed, arguments: list[Any]) -> list[int]:
    """The positions of the arrays that are no longer as they were unpacked."""
    return [at for at, _, _, content in case[1] if arguments[at].tobytes() != content]
