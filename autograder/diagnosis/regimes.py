"""The property of the inputs that separates a solution's passes from its failures."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Any

import numpy as np

from autograder.diagnosis.evidence import Evidence, Trial
from autograder.diagnosis.slips import is_number
from autograder.grading.result import Diagnosis
from autograder.verdict.criteria import Case

Feature = tuple[str, bool | float]  # a statement that holds or not, or a quantity and its value
_LARGEST_STUDIED = 20_000
_MANY_PASSES = 20


@lru_cache(maxsize=4096)
def _features(names: tuple[str, ...], case: Case) -> dict[str, bool | float]:
    found: dict[str, bool | float] = {}
    rows = next((len(a) for a in case.arguments if isinstance(a, np.ndarray) and a.ndim), None)
    for name, value in zip(names, case.arguments, strict=True):
        if is_number(value):
            found.update(_of_number(f"`{name}`", value, rows))
        elif isinstance(value, np.ndarray) and 0 < value.size < _LARGEST_STUDIED:
            found.update(_of_array(f"`{name}`", 1.0 * value))
    return found


def _of_number(name: str, value: Any, rows: int | None) -> Iterator[Feature]:
    yield f"{name} is a Python integer", type(value) is int
    if type(value) is int and value and rows:
        yield f"{name} does not divide the number of rows", rows % value != 0
        yield f"{name} divides the number of rows", rows % value == 0
        yield f"{name} equals the number of rows", rows == value
        yield f"{name} is more than half the number of rows", 2 * value > rows
        yield f"{name} leaves more than one row over", rows % value > 1
    yield name, float(value)


def _of_array(name: str, array: np.ndarray) -> Iterator[Feature]:
    if array.ndim == 2:
        n, d = array.shape
        s = np.linalg.svd(array, compute_uv=False)
        s = s[s > 1e-12 * s[0]]
        yield f"{name} has more columns than rows", d > n
        yield f"{name} is square", d == n
        yield f"{name} is not square", d != n
        yield f"{name} has more rows than columns", d < n
        yield f"{name} has no more rows than columns", d >= n
        yield f"{name} has one column", d == 1
        yield f"{name} has more than one column", d > 1
        yield f"{name} has one row", n == 1
        yield f"{name} has one row or one column", 1 in (n, d)
        for count in (2, 3):
            yield f"{name} does not have exactly {count} columns", d != count
        yield f"{name} is wide or its columns are dependent", len(s) < d
        yield f"{name} has dependent columns without being wide", len(s) < d <= n
        yield f"{name} does not have full rank", len(s) < min(n, d)
        yield f"{name} has repeated rows", len(set(map(tuple, array.tolist()))) < n
        yield f"{name} has a column of zeros", bool(not array.any(axis=0).all())
        yield f"{name} has a constant column", bool((np.ptp(array, axis=0) == 0).any())
        yield f"{name} has a column of ones", bool((array == 1).all(axis=0).any())
        yield f"the number of columns of {name}", float(d)
        yield f"the condition number of {name}", float(s[0] / s[-1]) if len(s) else 1.0
        yield f"the least non-zero singular value of {name}", float(s[-1]) if len(s) else 0.0
    elif array.ndim == 1:
        yield f"{name} has repeated values", len(set(array.tolist())) < len(array)
        yield f"{name} has negative values", bool((array < 0).any())
    yield f"{name} has an entry that is zero", not array.all()
    yield f"{name} holds only whole numbers", bool((array % 1 == 0).all())
    if array.ndim:
        yield f"the length of {name}", float(len(array))
    yield f"the largest entry of {name}", float(np.abs(array).max())


def separating_regime(evidence: Evidence) -> list[Diagnosis]:
    failures, passes = evidence.failures, evidence.passes
    if len(passes) < 2 or not evidence.is_complete:
        return []
    names = evidence.exercise.parameters
    message = _by_feature(names, failures, passes) if len(failures) > 1 else ""
    message = message or _by_label(failures, passes)
    return [Diagnosis(id="fails_in_one_regime", message=message)] if message else []


def _by_feature(names: tuple[str, ...], failures: Sequence[Trial], passes: Sequence[Trial]) -> str:
    failing = [_features(names, trial.case) for trial in failures]
    passing = [_features(names, trial.case) for trial in passes]
    best, fewest = "", float(len(failures) // 2)
    for feature, value in failing[0].items():
        bad, good = ([f.get(feature, False) for f in group] for group in (failing, passing))
        if value is True:
            statement = feature if all(bad) else None
            exceptions: float = sum(good)
        elif value is not False and 2 < len(failures) < 6 * len(passes):
            statement, exceptions = _threshold(feature, bad, good)
            if exceptions > 1 and len(passes) < _MANY_PASSES:
                continue  # among many quantities, one nearly separates a few cases by chance
        else:
            continue
        # With many exceptions, or few cases outside it, a property fits by chance.
        if statement and exceptions < min(fewest, len(passes) / 3 + 0.1):
            best, fewest = statement, exceptions
    if not best:
        return ""
    if fewest < 1:
        return f"Your function is wrong whenever {best}, and right otherwise."
    return f"Your function goes wrong only when {best}."


def _threshold(quantity: str, bad: list[float], good: list[float]) -> tuple[str, float]:
    """Half an exception is added, so that a plain property wins a tie. No value is given away."""
    small, large = sum(g <= max(bad) for g in good), sum(g >= min(bad) for g in good)
    return f"{quantity} is {'small' if small < large else 'large'}", min(small, large) + 0.5


def _by_label(failures: Sequence[Trial], passes: Sequence[Trial]) -> str:
    """Falls back on the author's own names for the regimes."""
    labels = list(dict.fromkeys(trial.case.regime for trial in failures))
    exceptions = sum(trial.case.regime in labels for trial in passes)
    if not all(labels) or len(labels) > 3 or exceptions > len(failures) / 2:
        return ""
    return f"Your function goes wrong only in cases where {', or where '.join(labels)}."
