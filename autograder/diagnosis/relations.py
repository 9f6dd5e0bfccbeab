"""Ways in which one answer can follow from another: a factor, a sign, a transpose, rounding."""

import contextlib
import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from itertools import combinations, product
from typing import Any

import numpy as np

from autograder.diagnosis.slips import Arguments, Size
from autograder.verdict.criteria import agree, norm
from autograder.verdict.forms import WrongForm, conform

RTOL = 1e-5
Observation = tuple[np.ndarray, np.ndarray, Arguments]  # got, what it should follow from, inputs


@dataclass(frozen=True)
class Relation:
    id: str
    phrase: str  # completes "Your answer ..."
    apply: Callable[[np.ndarray, Arguments], Any]

    def holds(self, got: np.ndarray, base: np.ndarray, arguments: Arguments) -> bool:
        with contextlib.suppress(WrongForm, ValueError, TypeError, IndexError, ArithmeticError):
            predicted = np.asarray(self.apply(base, arguments))
            if not np.isfinite(predicted).all():  # such as one over zero
                return got.size == predicted.size and not np.isfinite(got).all()
            if self.id == "extra_entry":
                return any(agree(conform(g, base), base, RTOL) for g in _trimmed(got))
            return agree(conform(got, predicted), predicted, RTOL, 1e-13 * norm(base))
        return False


def _trimmed(got: np.ndarray) -> list[np.ndarray]:
    got = np.atleast_1d(got.squeeze())
    return [got[1:], got[:-1]] if got.ndim == 1 else [got[1:, 1:], got[:-1, :-1]]


def _fixed(name: str, phrase: str, change: Callable[[np.ndarray], Any]) -> Relation:
    return Relation(name, phrase, lambda base, _: change(base))


def _zeroed(at: int) -> Callable[[np.ndarray], Any]:
    return lambda a: a * (np.arange(len(a)) != at % len(a))


_SIMPLE = [
    _fixed("result_negated", "has the wrong sign throughout", np.negative),
    _fixed("result_transposed", "is the transpose of the right one", np.transpose),
    _fixed("result_inverted", "is one over the right one", lambda a: 1 / a),
    _fixed("result_inverted", "is the inverse of the right matrix", np.linalg.inv),
    _fixed("result_rooted", "is the square root of the right one", np.sqrt),
    _fixed("result_rooted", "is a square root of the right matrix", np.linalg.cholesky),
    _fixed("result_squared", "is the square of the right one", np.square),
    _fixed("result_logged", "is the logarithm of the right one", np.log),
    _fixed("result_exponentiated", "is the exponential of the right one", np.exp),
    _fixed("result_unsigned", "has lost its signs", np.abs),
    _fixed("result_clipped", "has zeros where it should be negative", lambda a: np.maximum(a, 0)),
    _fixed("result_reversed", "is in reverse order", lambda a: np.flip(a)),
    _fixed("result_sorted", "has been sorted", np.sort),
    _fixed("result_normalised", "has been scaled to unit length", lambda a: a / np.linalg.norm(a)),
    _fixed("result_truncated", "has lost its fractions, as in an integer array", np.trunc),
    _fixed("result_flattened", "has been flattened", np.ravel),
    _fixed("result_diagonal", "is only the diagonal of the right one", np.diagonal),
    _fixed("result_diagonal", "is zero off the diagonal", lambda a: np.diag(np.diagonal(a))),
    _fixed("result_triangular", "is zero below the diagonal", lambda a: np.triu(a)),
    _fixed("result_triangular", "is zero above the diagonal", lambda a: np.tril(a)),
    _fixed("result_summed", "is the sum of the values asked for", np.sum),
    _fixed("result_averaged", "is the mean of the values asked for", np.mean),
    _fixed("entry_missing", "is only the first entry of the right one", lambda a: a[0]),
    _fixed("entry_missing", "is only the last entry of the right one", lambda a: a[-1]),
    _fixed("entry_missing", "lacks its first entry", lambda a: a[..., 1:]),
    _fixed("entry_missing", "lacks its last entry", lambda a: a[..., :-1]),
    _fixed("entry_missing", "has its first entry left at zero", _zeroed(0)),
    _fixed("entry_missing", "has its last entry left at zero", _zeroed(-1)),
    _fixed("extra_entry", "has one entry too many, besides the right ones", lambda a: a),
]
_SECOND = [each for each in _SIMPLE if each.id.endswith(("negated", "rooted", "squared"))]


def _rounded(places: int) -> Relation:
    phrase = f"is rounded to {places} decimal places"
    return _fixed("result_rounded", phrase, lambda a: a.round(places))


def _pruned(below: float) -> Relation:
    phrase = f"has every entry below {below:g} set to zero"
    return _fixed("small_entries_zeroed", phrase, lambda a: a * (abs(a) >= below))


def candidates(
    seen: Sequence[Observation], sides: dict[str, Size], is_second: bool
) -> Iterator[Relation]:
    """Relations worth checking, simplest first. `seen` holds cases where the two differ.

    Few are tried as a second mistake, since among many some would fit by chance.
    """
    yield from _SECOND if is_second else _SIMPLE
    got = seen[0][0]
    if not is_second and np.all(got == got.round(12)):
        yield from map(_rounded, range(13))
    if not is_second and not got.all():
        yield from (_pruned(10.0**-power) for power in range(1, 11))
    if all(got.size == base.size for got, base, _ in seen):
        yield from _factors(seen, sides, most=min(2 - is_second, len(seen) // 4))
        yield from () if is_second else _offsets(seen, sides)


def ratio(got: np.ndarray, base: np.ndarray) -> float:
    """The factor that takes `base` to `got`, or NaN if there is none."""
    got, base = got.ravel(), base.ravel()
    factor = float(np.divide(got @ base, base @ base))
    return factor if factor and agree(got, factor * base, RTOL) else math.nan


def _factors(seen: Sequence[Observation], sides: dict[str, Size], most: int) -> Iterator[Relation]:
    """A constant times at most `most` of the sizes and numbers, each to a small power."""
    sample = [each for each in seen if each[1].any()]
    sample = sample[:: len(sample) // 6 + 1]
    ratios = np.array([ratio(got, base) for got, base, _ in sample])
    if len(sample) < 2 or not np.isfinite(ratios).all():
        return
    values = np.array([[size(a) for size in sides.values()] for *_, a in sample], float)
    table = _powers(len(sides), min(most, len(sample) - 2))
    constants = ratios / np.prod(values ** table[:, None], axis=2)
    for row in np.flatnonzero(np.ptp(constants, axis=1) <= RTOL * abs(constants[:, 0])):
        terms = {name: power for name, power in zip(sides, table[row], strict=True) if power}
        yield _factor(float(constants[row, 0]), terms, sides)


@cache
def _powers(count: int, most: int) -> np.ndarray:
    """Each row raises at most `most` of `count` quantities to a power. The simplest come first."""
    rows = [
        [dict(zip(chosen, powers, strict=True)).get(at, 0) for at in range(count)]
        for used in range(most + 1)
        for chosen in combinations(range(count), used)
        for powers in product((1, -1, 2, -2, 0.5, -0.5), repeat=used)
    ]
    return np.array(rows, float)


def _factor(constant: float, terms: dict[str, float], sides: dict[str, Size]) -> Relation:
    words = [] if math.isclose(constant, 1, rel_tol=RTOL) else [f"multiplied by {_nice(constant)}"]
    for name, power in terms.items():
        form = {1: name, 2: f"the square of {name}", 0.5: f"the square root of {name}"}[abs(power)]
        words.append(f"{'multiplied' if power > 0 else 'divided'} by {form}")

    def apply(base: np.ndarray, arguments: Arguments) -> Any:
        return base * constant * math.prod(sides[n](arguments) ** p for n, p in terms.items())

    return Relation("result_scaled", f"is the right one {' and '.join(words)}", apply)


def _offsets(seen: Sequence[Observation], sides: dict[str, Size]) -> Iterator[Relation]:
    got, base, arguments = min(seen, key=lambda each: norm(each[1]) / (norm(each[0]) or 1))
    gap = float(np.mean(got.ravel() - base.ravel()))
    terms: dict[str, Size] = {"": lambda _: 1, **{f" times {n}": s for n, s in sides.items()}}
    for name, size in terms.items():
        if len(seen) > 2 and size(arguments):
            yield _offset(gap / size(arguments), name, size)


def _offset(step: float, name: str, size: Size) -> Relation:
    phrase = f"is too {'large' if step > 0 else 'small'} by {_nice(abs(step))}{name}"
    return Relation("result_shifted", phrase, lambda base, inputs: base + step * size(inputs))


def _nice(value: float) -> str:
    if not math.isfinite(value):
        return str(value)
    fraction = Fraction(value).limit_denominator(12)
    return str(fraction) if math.isclose(fraction, value, rel_tol=RTOL) else f"{value:.3g}"
