"""Judging one answer by one criterion."""

import math
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import numpy as np

from .forms import WrongForm, conform, contrast, describe, is_numeric, parts_of

FLOOR = 1e-10  # of an answer's natural scale: the error allowed when the answer itself is near zero


@dataclass(frozen=True, eq=False)
class Case:
    regime: str
    arguments: tuple[Any, ...]
    expected: Any


@dataclass(frozen=True)
class Criterion:
    name: str
    points: float
    suite: int  # which of the exercise's sets of cases it is judged on
    part: int | None = None  # which of several returned values
    after: str | None = None  # a criterion that must be met for this one to count
    rtol: float = 1e-6
    scale: Callable[..., float] | float | None = None
    check: Callable[..., object] | None = None  # replaces the comparison of values
    any_form: bool = False

    def fault(self, got: Any, case: Case) -> str | None:
        """Why `got` is not right, or None if it is."""
        want = case.expected
        try:
            if self.part is not None:
                got, want = parts_of(got, len(want))[self.part], want[self.part]
            if not self.any_form:
                got = conform(got, want)
        except WrongForm:
            return "Expected {1}, but got {0}.".format(*contrast(got, want))
        if self.check is None:
            # The floor costs more than the comparison and seldom matters, so try without it.
            if agree(got, want, self.rtol) or agree(got, want, self.rtol, self.floor(want, case)):
                return None
        elif is_finite(got):
            return self._checked(self.check, got, want, case)
        return "The values differ." if is_finite(got) else "The answer holds NaN or infinity."

    def floor(self, want: Any, case: Case) -> float:
        if self.scale is not None:
            return FLOOR * (_scale_of(case, self.scale) if callable(self.scale) else self.scale)
        # With no scale given, only an answer that is zero up to rounding gets a floor.
        scale = max((norm(part) for part in leaves(case.arguments)), default=1.0)
        vanishes = any(norm(part) <= 1e-13 * scale for part in leaves(want))
        return FLOOR * scale if vanishes else 0.0

    def _checked(self, check: Callable[..., object], got: Any, want: Any, case: Case) -> str | None:
        try:
            verdict = check(got, want, *case.arguments)
        except (TypeError, ValueError, LookupError, AttributeError, ArithmeticError):
            if not self.any_form:
                raise
            return f"The answer, {describe(got)}, does not have the form asked for."
        if verdict is True or verdict is np.True_:
            return None
        if verdict is False or verdict is np.False_:
            return "The answer does not meet this criterion."
        if isinstance(verdict, str):
            return verdict
        raise TypeError(f"{check.__name__} returned {verdict!r}. Return True, False or a reason.")


@lru_cache(maxsize=1024)
def _scale_of(case: Case, scale: Callable[..., float]) -> float:
    return scale(*case.arguments)


@contextmanager
def quietly() -> Iterator[None]:
    """Wrong solutions overflow and divide by zero as a matter of course."""
    with np.errstate(all="ignore"), warnings.catch_warnings(action="ignore"):
        yield


def norm(value: Any) -> float:
    if isinstance(value, np.ndarray):
        flat = value.astype(float, copy=False).ravel()
        return math.sqrt(flat.dot(flat))
    return float(abs(value))


def leaves(value: Any) -> list[Any]:
    """The numbers and arrays in plain data."""
    if isinstance(value, dict):
        value = list(value.values())
    if isinstance(value, (tuple, list)):
        return [leaf for part in value for leaf in leaves(part)]
    return [value] if is_numeric(value) else []


def is_zero(value: Any) -> bool:
    return bool(leaves(value)) and not any(map(np.any, leaves(value)))


def is_finite(value: Any) -> bool:
    if type(value) is float:
        return math.isfinite(value)
    if type(value) is np.ndarray:
        return int(np.count_nonzero(np.isfinite(value))) == value.size
    return all(np.isfinite(leaf).all() for leaf in leaves(value))


def agree(got: Any, want: Any, rtol: float, floor: float = 0.0) -> bool:
    """Whether two values of one form are equal to within `rtol`, part by part."""
    if type(got) is type(want) is np.ndarray and got.dtype.kind == want.dtype.kind == "f":
        error = got - want  # the usual case, in as few NumPy calls as possible
        size = math.sqrt(np.vdot(error, error))
        return size <= floor or size <= rtol * math.sqrt(np.vdot(want, want))
    if is_numeric(want):
        return norm(got - 1.0 * want) <= max(rtol * norm(want), floor)
    if isinstance(want, (tuple, list)):
        return all(agree(g, w, rtol, floor) for g, w in zip(got, want, strict=True))
    if isinstance(want, dict):
        return all(agree(got[key], part, rtol, floor) for key, part in want.items())
    return bool(got == want)
