"""Hypothesis strategies for regression problems, and the screens that keep them fair."""

from collections.abc import Callable, Mapping
from typing import Any

import numpy as np
from numpy.random import Generator
lazy import scipy.linalg
lazy from hypothesis import reject
lazy from hypothesis import strategies as st
lazy from hypothesis.strategies import SearchStrategy

from autograder import Array, rngs

from .designs import Design

Arguments = tuple[Any, ...]
# Turns a design matrix into a case's arguments, or into None if that case would be unfair.
Completion = Callable[[Generator, Array], Arguments | None]
type Strategy = SearchStrategy[Arguments] | Callable[[], SearchStrategy[Arguments]]
type Regimes = dict[str, Strategy]

MAX_CONDITION = 1e3
MAX_STIFFNESS = 1e7  # the largest eigenvalue of XᵀX over the penalty
AGREEMENT = 1e-8  # between standard methods: a hundredth of what students are allowed
ATTEMPTS = 300


def problems(
    design: Design,
    complete: Completion,
    *,
    full_rank: bool | None = None,
    columns: tuple[int, int] = (2, 5),
    extra_rows: tuple[int, int] = (2, 14),
) -> Strategy:
    """Hypothesis draws a recipe (a generator and two sizes), and NumPy builds the arrays."""

    def strategy() -> SearchStrategy[Arguments]:
        """Not made until it is needed: grading loads hundreds of these, and draws from none."""

        def build(rng: Generator, d: int, extra: int) -> Arguments:
            for _ in range(ATTEMPTS):
                X = design(rng, d + extra, d)
                rank = clear_rank(X)
                fits = rank and full_rank in (None, rank == X.shape[1])
                if fits and (arguments := complete(rng, X)) is not None:
                    return arguments
            return reject()

        return st.builds(build, rngs(), st.integers(*columns), st.integers(*extra_rows))

    return strategy


def over(designs: Mapping[str, Design], complete: Completion, **options: Any) -> Regimes:
    return {regime: problems(design, complete, **options) for regime, design in designs.items()}


def by_hand(designs: Mapping[str, Design], complete: Completion, **options: Any) -> Regimes:
    return over(designs, complete, columns=(2, 2), extra_rows=(1, 2), **options)


def clear_rank(X: Array) -> int:
    """The rank of X, or 0 if a singular value is neither clearly zero nor clearly not."""
    s = np.linalg.svd(X, compute_uv=False)
    rank = int(np.sum(s > s[0] / MAX_CONDITION))
    return rank if np.all(s[rank:] <= 1e-16 * s[0]) else 0


def is_whole(X: Array) -> bool:
    return bool(np.all(X % 1 == 0))


def targets(rng: Generator, X: Array, size: float = 1.0) -> Array:
    """Signal, offset and noise, of about `size` whatever the scale of X. Equal rows may tie."""
    if is_whole(X):
        y = rng.integers(-3, 6, size=len(X)).astype(float)
        y[0] += not y.any()
        return np.asarray(size * y)
    signal = X @ (rng.normal(size=X.shape[1]) / np.sqrt(np.mean(X**2, axis=0) + 1e-300))
    y = signal / np.sqrt(np.mean(signal**2)) + rng.normal() + 0.5 * rng.normal(size=len(X))
    if rng.random() < 0.7:
        _, first, group = np.unique(X, axis=0, return_index=True, return_inverse=True)
        y = y[first[group.ravel()]]
    return np.asarray(size * y)


def top_eigenvalue(X: Array) -> float:
    return float(np.linalg.norm(X, 2) ** 2)


def log_uniform(rng: Generator, low: float, high: float) -> float:
    return float(f"{np.exp(rng.uniform(np.log(low), np.log(high))):.3g}")


def penalty(rng: Generator, X: Array, low: float = 1e-4, high: float = 1.0) -> float:
    """A ridge penalty, as a share of the top eigenvalue so that it matters at every scale."""
    return log_uniform(rng, low * top_eigenvalue(X), high * top_eigenvalue(X))


def small_integer(rng: Generator) -> int:
    """Not 1, which hides squares and reciprocals."""
    return int(rng.choice([2, 3, 5]))


def weight_scale(X: Array, y: Array, *_: object) -> float:
    return float(np.linalg.norm(y) / np.linalg.norm(X, 2))


def all_agree(want: Array, *others: Array) -> bool:
    allowed = AGREEMENT * np.linalg.norm(want)
    return bool(allowed) and all(np.linalg.norm(other - want) <= allowed for other in others)


def ridge_is_stable(X: Array, y: Array, lam: float) -> bool:
    """Whether the usual routes to the ridge weights, careless ones included, agree."""
    n, d = X.shape
    primal, dual = X.T @ X + lam * np.eye(d), X @ X.T + lam * np.eye(n)
    return top_eigenvalue(X) <= MAX_STIFFNESS * lam and all_agree(
        np.linalg.solve(primal, X.T @ y),
        np.linalg.inv(primal) @ X.T @ y,
        np.linalg.inv(primal) @ (X.T @ y),
        X.T @ np.linalg.inv(dual) @ y,
    )


def least_squares_is_stable(X: Array, y: Array) -> bool:
    """Whether NumPy's and SciPy's default cut-offs all find the same rank."""
    gram, moment = X.T @ X, X.T @ y
    return all_agree(
        np.linalg.pinv(X) @ y,
        np.linalg.lstsq(X, y)[0],
        np.linalg.lstsq(X, y, rcond=-1)[0],
        np.linalg.lstsq(gram, moment)[0],
        np.linalg.pinv(gram, 3e-16) @ moment,
        np.linalg.pinv(gram, 3e-16, hermitian=True) @ moment,
        X.T @ np.linalg.pinv(X @ X.T) @ y if len(X) < 40 else np.linalg.pinv(gram) @ moment,
        scipy.linalg.pinv(X) @ y,
        scipy.linalg.lstsq(X, y)[0],
        scipy.linalg.lstsq(gram, moment)[0],
    )
