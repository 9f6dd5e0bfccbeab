"""Ways to get any exercise's arguments wrong, each as a function that predicts the answers."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations
from typing import Any

import numpy as np

from autograder.verdict.criteria import Case

Arguments = tuple[Any, ...]
Size = Callable[[Arguments], float]
Change = Callable[[Arguments], Arguments]
_MAX_COUNT = 100


@dataclass(frozen=True)
class Slip:
    id: str
    message: str
    change: Change
    is_common: bool = False  # worth trying together with another mistake


def sizes(names: Sequence[str], case: Case) -> dict[str, Size]:
    """The distinct sides of the array arguments, in words."""
    found: dict[str, Size] = {}
    has_matrix = any(np.ndim(each) == 2 for each in case.arguments if _is_array(each))
    for at, (name, value) in enumerate(zip(names, case.arguments, strict=True)):
        if _is_array(value) and not found and value.ndim == 1 + has_matrix:
            sides = ["number of rows", "number of columns"] if has_matrix else ["length"]
            for axis, side in enumerate(sides):
                found[f"the {side} of `{name}`"] = _side(at, axis)
    return found


def _side(at: int, axis: int) -> Size:
    return lambda arguments: int(arguments[at].shape[axis])


def _is_array(value: Any) -> bool:
    return isinstance(value, np.ndarray) and value.ndim > 0


def is_number(value: Any) -> bool:
    return type(value) in (int, float)


def count_positions(cases: Sequence[Case]) -> list[int]:
    """Those of the arguments that are always integers."""
    columns = zip(*(case.arguments for case in cases), strict=True)
    return [at for at, values in enumerate(columns) if all(type(each) is int for each in values)]


def slips(names: Sequence[str], cases: Sequence[Case]) -> Iterator[Slip]:
    first = cases[0].arguments
    counts = count_positions(cases)
    for at, name in enumerate(names):
        if at in counts:
            yield from _for_count(at, name)
        elif is_number(first[at]):
            yield from _for_number(at, name, sizes(names, cases[0]))
        elif _is_array(first[at]):
            yield from _for_array(at, name, first[at].ndim)
    for i, j in combinations(range(len(names)), 2):
        if is_number(first[i]) == is_number(first[j]) and _rank(first[i]) == _rank(first[j]):
            message = f"You use `{names[i]}` where `{names[j]}` belongs, and the other way round."
            swap = _bounded(swapping(i, j), counts)
            yield Slip("arguments_swapped", message, swap, is_common=True)
            for source, target in [(i, j), (j, i)]:
                message = f"You use `{names[source]}` where `{names[target]}` belongs."
                yield Slip("argument_mixed_up", message, _bounded(_copying(source, target), counts))
    if any(map(_is_array, first)):
        for which, rows in [("first", slice(1, None)), ("last", slice(-1))]:
            message = f"You leave out the {which} row of the data. Check your slices and ranges."
            yield Slip("row_left_out", message, _keeping(rows), is_common=True)


def _bounded(change: Change, counts: Sequence[int]) -> Change:
    """The reference runs under no limit, so a size or a number of folds must not become huge."""

    def bounded(old: Arguments) -> Arguments:
        new = change(old)
        if any(abs(new[at]) > max(_MAX_COUNT, abs(old[at])) for at in counts):
            raise OverflowError
        return new

    return bounded


def _rank(value: Any) -> int:
    return value.ndim if isinstance(value, np.ndarray) else 0


def _at(at: int, change: Callable[[Any], Any]) -> Change:
    return lambda old: (*old[:at], change(old[at]), *old[at + 1 :])


def swapping(i: int, j: int) -> Change:
    return lambda old: tuple(old[{i: j, j: i}.get(at, at)] for at in range(len(old)))


def _copying(source: int, target: int) -> Change:
    return lambda old: (*old[:target], old[source], *old[target + 1 :])


def _scaling(at: int, factor: float, size: Size, power: int) -> Change:
    return lambda old: _at(at, lambda value: value * (factor * size(old)) ** power)(old)


def _keeping(rows: slice) -> Change:
    def change(old: Arguments) -> Arguments:
        length = len(next(filter(_is_array, old)))
        return tuple(
            each[rows] if _is_array(each) and len(each) == length else each for each in old
        )

    return change


def _for_count(at: int, name: str) -> Iterator[Slip]:
    for sign, step in [("+", 1), ("-", -1)]:
        message = f"You are off by one: your answer is the right one for `{name} {sign} 1`."
        yield Slip("argument_off_by_one", message, _at(at, step.__add__))


def _for_number(at: int, name: str, sides: dict[str, Size]) -> Iterator[Slip]:
    changes: list[tuple[str, str, Callable[[Any], Any]]] = [
        ("squared", f"`{name} ** 2`", lambda v: v**2),
        ("rooted", f"the square root of `{name}`", np.sqrt),
        ("inverted", f"`1 / {name}`", lambda v: 1 / v),
        ("inverted", f"`1 / {name} ** 2`", lambda v: 1 / v**2),
        ("negated", f"`-{name}`", lambda v: -v),
        ("truncated", f"`int({name})`", int),
        ("ignored", "0", lambda v: 0.0),
        ("ignored", "1", lambda v: 1.0),
    ]
    for kind, used, change in changes:
        message = f"Your answer is the one that comes from using {used} where `{name}` belongs."
        yield Slip(f"argument_{kind}", message, _at(at, change), is_common=kind != "truncated")
    factors: list[tuple[str, float, Size]] = [(str(c), c, lambda _: 1) for c in (2, 4, 10, 100)]
    for side, size in sides.items():
        factors += [(side, 1, size), (f"twice {side}", 2, size), (f"half {side}", 0.5, size)]
    for label, factor, size in factors:
        for verb, power in [("multiplied", 1), ("divided", -1)]:
            message = f"Your answer is the one that comes from `{name}` {verb} by {label}."
            is_common = label == "2" or factor == 1
            yield Slip("argument_scaled", message, _scaling(at, factor, size, power), is_common)


def _for_array(at: int, name: str, ndim: int) -> Iterator[Slip]:
    changes: list[tuple[str, str, Callable[[Any], Any]]] = [
        ("centred", "subtracting the mean from", lambda a: a - a.mean(axis=0)),
        ("standardised", "standardising", lambda a: (a - a.mean(axis=0)) / a.std(axis=0)),
        ("rescaled", "dividing the standard deviation out of", lambda a: a / a.std(axis=0)),
        ("rescaled", "normalising", lambda a: a / np.linalg.norm(a, axis=0)),
        ("rescaled", "dividing the largest entry out of", lambda a: a / np.abs(a).max(axis=0)),
        ("rescaled", "scaling to [0, 1]", lambda a: (a - a.min(axis=0)) / np.ptp(a, axis=0)),
        ("truncated", "dropping the fractions in", np.trunc),
        ("rounded", "rounding", np.round),
        ("made_positive", "dropping the signs in", np.abs),
        ("squared", "squaring", np.square),
        ("sorted", "sorting", lambda a: np.sort(a, axis=0)),
        ("reversed", "reversing", lambda a: a[::-1]),
    ]
    if ndim == 2:
        changes += [
            ("centred", "subtracting the overall mean from", lambda a: a - a.mean()),
            ("centred", "centring each row of", lambda a: a - a.mean(axis=1, keepdims=True)),
            ("rescaled", "normalising each row of", lambda a: a / np.hypot.reduce(a, 1)[:, None]),
            ("transposed", "transposing", np.transpose),
            ("extended", "putting a column of ones before", lambda a: np.insert(a, 0, 1, axis=1)),
            ("extended", "putting a column of ones after", lambda a: np.c_[a, np.ones(len(a))]),
            ("cut", "leaving out the first column of", lambda a: a[:, 1:]),
            ("cut", "leaving out the last column of", lambda a: a[:, :-1]),
            ("cut", "ignoring the first column of", lambda a: np.insert(a[:, 1:], 0, 0, axis=1)),
            ("cut", "ignoring the last column of", lambda a: np.c_[a[:, :-1], np.zeros(len(a))]),
            ("cut", "using only the diagonal of", lambda a: a * np.eye(*a.shape)),
        ]
    for index, (kind, doing, change) in enumerate(changes):
        message = f"Your answer is the one that comes from {doing} `{name}`. Use it as it is given."
        yield Slip(f"argument_{kind}", message, _at(at, change), is_common=index == 0)
