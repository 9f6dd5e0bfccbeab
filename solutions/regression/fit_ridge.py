from collections.abc import Callable
from functools import partial

import numpy as np
from numpy.random import Generator

from autograder import Array, exercise

from .. import datasets, designs
from ..conventions import add_penalty_conventions, add_weight_conventions
from ..datasets import Arguments, Completion, by_hand, over, penalty, problems, weight_scale
from ..repeats import with_repeats


@exercise
def fit_ridge(X: Array, y: Array, lam: float) -> Array:
    return np.linalg.solve(X.T @ X + lam * np.eye(X.shape[1]), X.T @ y)


def ridge_case(lam: Callable[[Generator, Array], float] = penalty, size: float = 1) -> Completion:
    def complete(rng: Generator, X: Array) -> Arguments | None:
        arguments = X, datasets.targets(rng, X, size), lam(rng, X)
        return arguments if datasets.ridge_is_stable(*arguments) else None

    return complete


integer_lam = ridge_case(lambda rng, X: datasets.small_integer(rng))
tiny_lam = ridge_case(partial(penalty, low=2e-7, high=2e-6))
huge_lam = ridge_case(partial(penalty, low=1e4, high=1e6))

fit_ridge.compare(
    "X is tall",
    points=7,
    cases=27,
    scale=weight_scale,
    given=over(designs.FULL_RANK, ridge_case(), full_rank=True)
    | with_repeats(ridge_case(), full_rank=True)
    | {
        "lam is an integer": problems(designs.tall, integer_lam),
        "lam is an integer and X holds whole numbers": problems(designs.whole, integer_lam),
        "lam is tiny": problems(designs.conditioned(300, 900), tiny_lam),
        "X and lam are tiny": problems(designs.scaled(1e-4, designs.conditioned(9, 90)), tiny_lam),
        # With few columns, conjugate gradients end exactly whatever their tolerance.
        "X has many correlated columns": problems(
            designs.conditioned(20, 60), ridge_case(partial(penalty, high=1e-3)), columns=(20, 24)
        ),
        "lam is huge": problems(designs.tall, huge_lam),
        "y is tiny": problems(designs.tall, ridge_case(size=1e-6)),
        "y is huge": problems(designs.tall, ridge_case(size=1e7)),
    },
    examples=by_hand(designs.SMALL_FULL_RANK, integer_lam, full_rank=True)
    | {"lam is a fraction": by_hand({"": designs.whole}, ridge_case(lambda rng, X: 0.5))[""]},
)
fit_ridge.compare(
    "X is collinear or wide",
    points=3,
    cases=14,
    scale=weight_scale,
    given=over(designs.RANK_DEFICIENT, ridge_case(), full_rank=False)
    | {
        "X is wide and lam is an integer": problems(designs.wide(), integer_lam),
        "X is wide and lam is tiny": problems(designs.wide(), tiny_lam),
        "X is collinear and lam is tiny": problems(designs.collinear(), tiny_lam),
    },
    examples=by_hand(designs.SMALL_RANK_DEFICIENT, integer_lam, full_rank=False),
)


@fit_ridge.alternative
def kernel_form(X: Array, y: Array, lam: float) -> Array:
    return np.asarray(X.T @ np.linalg.solve(X @ X.T + lam * np.eye(len(X)), y))


@fit_ridge.alternative
def by_svd(X: Array, y: Array, lam: float) -> Array:
    U, s, Vt = np.linalg.svd(X, full_matrices=False)
    return np.asarray(Vt.T @ (s / (s**2 + lam) * (U.T @ y)))


add_penalty_conventions(fit_ridge)
add_weight_conventions(fit_ridge)


def with_penalty(X: Array, y: Array, matrix: Array | float) -> Array:
    return np.linalg.solve(X.T @ X + matrix, X.T @ y)


@fit_ridge.mistake
def penalty_on_every_entry(X: Array, y: Array, lam: float) -> Array:
    """`X.T @ X + lam` adds `lam` to every entry, and so does adding a vector or a matrix of ones.
    The penalty belongs on the diagonal only."""
    return with_penalty(X, y, lam)


@fit_ridge.mistake
def first_weight_unpenalised(X: Array, y: Array, lam: float) -> Array:
    """You leave the first weight unpenalised, as one does for an intercept. `X` has no intercept
    column here, and every weight is penalised."""
    return with_penalty(X, y, lam * np.diag(np.arange(X.shape[1]) > 0))


@fit_ridge.mistake
def last_weight_unpenalised(X: Array, y: Array, lam: float) -> Array:
    """You leave the last weight unpenalised. Every weight is penalised here."""
    return with_penalty(X, y, lam * np.diag(np.arange(X.shape[1])[::-1] > 0))


@fit_ridge.mistake
def constant_column_unpenalised(X: Array, y: Array, lam: float) -> Array:
    """You treat a constant column as an intercept and leave its weight unpenalised. Every weight
    is penalised here."""
    return with_penalty(X, y, lam * np.diag(np.ptp(X, axis=0) > 0))


@fit_ridge.mistake
def squared_penalty(X: Array, y: Array, lam: float) -> Array:
    """Your penalty acts as `lam ** 2`. If you stack extra rows under `X`, remember that least
    squares squares them."""
    return fit_ridge(X, y, lam**2)


@fit_ridge.mistake
def subtracts_penalty(X: Array, y: Array, lam: float) -> Array:
    """You subtract the penalty from XᵀX, which rewards large weights. Check the sign of its
    gradient."""
    return fit_ridge(X, y, -lam)


@fit_ridge.mistake
def penalty_outside_inverse(X: Array, y: Array, lam: float) -> Array:
    """You add the penalty after inverting XᵀX. It is part of the matrix that gets inverted, so
    check your brackets."""
    return np.asarray((np.linalg.inv(X.T @ X) + lam * np.eye(X.shape[1])) @ X.T @ y)


@fit_ridge.mistake
def no_inverse(X: Array, y: Array, lam: float) -> Array:
    """You multiply by the penalised matrix instead of by its inverse. The system has to be
    solved."""
    return np.asarray((X.T @ X + lam * np.eye(X.shape[1])) @ X.T @ y)


@fit_ridge.mistake
def elementwise_inverse(X: Array, y: Array, lam: float) -> Array:
    """`1 / A` and `A ** -1` take the reciprocal of each entry. That is not the matrix inverse."""
    return np.asarray(1 / (X.T @ X + lam * np.eye(X.shape[1])) @ X.T @ y)


@fit_ridge.mistake
def shrinks_least_squares(X: Array, y: Array, lam: float) -> Array:
    """You divide the least-squares weights by `1 + lam`. That equals ridge only when the columns
    are orthonormal; in general each direction shrinks by a different amount."""
    return np.linalg.lstsq(X, y)[0] / (1 + lam)


@fit_ridge.mistake
def one_feature_at_a_time(X: Array, y: Array, lam: float) -> Array:
    """You fit each column on its own, which uses only the diagonal of XᵀX. Correlated columns have
    to be fitted together."""
    return np.asarray(X.T @ y / (np.sum(X**2, axis=0) + lam))


@fit_ridge.mistake
def singular_values_not_squared(X: Array, y: Array, lam: float) -> Array:
    """You add `lam` to the singular values of `X`. It is added to the eigenvalues of XᵀX, which
    are their squares."""
    U, s, Vt = np.linalg.svd(X, full_matrices=False)
    return np.asarray(Vt.T @ (U.T @ y / (s + lam)))


@fit_ridge.mistake
def shrinkage_factors_as_weights(X: Array, y: Array, lam: float) -> Array:
    """Each direction is off by one factor of its singular value: you use the factor that shrinks
    the fitted values, where the weights also need dividing by the singular value."""
    U, s, Vt = np.linalg.svd(X, full_matrices=False)
    return np.asarray(Vt.T @ (s**2 / (s**2 + lam) * (U.T @ y)))


@fit_ridge.mistake
def replaces_diagonal(X: Array, y: Array, lam: float) -> Array:
    """You overwrite the diagonal of XᵀX with `lam`. The penalty is added to what is there."""
    return with_penalty(X, y, np.diag(lam - np.sum(X**2, axis=0)))
