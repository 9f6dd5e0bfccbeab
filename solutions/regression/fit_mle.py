from functools import partial

import numpy as np
from numpy.random import Generator

from autograder import Array, exercise

from .. import datasets, designs
from ..conventions import add_weight_conventions
from ..datasets import Arguments, by_hand, over, problems, weight_scale
from ..repeats import with_repeats


@exercise
def fit_mle(X: Array, y: Array) -> Array:
    return np.linalg.lstsq(X, y)[0]


def with_targets(rng: Generator, X: Array, size: float = 1.0) -> Arguments | None:
    y = datasets.targets(rng, X, size)
    return (X, y) if datasets.least_squares_is_stable(X, y) else None


fit_mle.compare(
    "X has full column rank",
    points=7,
    cases=22,
    scale=weight_scale,
    given=over(designs.FULL_RANK, with_targets, full_rank=True)
    | with_repeats(with_targets, full_rank=True)
    | {
        "y is tiny": problems(designs.tall, partial(with_targets, size=1e-6)),
        "y is huge": problems(designs.tall, partial(with_targets, size=1e7)),
        "the fit is exact": problems(designs.tall, lambda rng, X: (X, X[:, 0] * 2 - X[:, 1])),
    },
    examples=by_hand(designs.SMALL_FULL_RANK, with_targets, full_rank=True),
)
fit_mle.compare(
    "X is rank-deficient or wide",
    points=3,
    cases=11,
    scale=weight_scale,
    given=over(designs.RANK_DEFICIENT, with_targets, full_rank=False),
    examples=by_hand(designs.SMALL_RANK_DEFICIENT, with_targets, full_rank=False),
)


@fit_mle.alternative
def pseudo_inverse_of_gram(X: Array, y: Array) -> Array:
    return np.asarray(np.linalg.pinv(X.T @ X) @ X.T @ y)


@fit_mle.alternative
def truncated_svd(X: Array, y: Array) -> Array:
    U, s, Vt = np.linalg.svd(X, full_matrices=False)
    keep = s > 1e-10 * s[0]
    return np.asarray(Vt[keep].T @ (U[:, keep].T @ y / s[keep]))


add_weight_conventions(fit_mle)


@fit_mle.mistake
def multiplies_by_gram(X: Array, y: Array) -> Array:
    """You multiply by XᵀX instead of by its inverse. The normal equations have to be solved."""
    return np.asarray(X.T @ X @ X.T @ y)


@fit_mle.mistake
def stops_at_moment(X: Array, y: Array) -> Array:
    """You return Xᵀy, which is only the right-hand side of the normal equations. They still have
    to be solved for `w`."""
    return np.asarray(X.T @ y)


@fit_mle.mistake
def elementwise_inverse(X: Array, y: Array) -> Array:
    """`1 / A` and `A ** -1` take the reciprocal of each entry. That is not the matrix inverse."""
    return np.asarray(1 / (X.T @ X) @ X.T @ y)


@fit_mle.mistake
def one_feature_at_a_time(X: Array, y: Array) -> Array:
    """You fit each column on its own, which uses only the diagonal of XᵀX. Correlated columns
    explain the same part of `y`, so the weights have to be found together."""
    return np.asarray(X.T @ y / np.sum(X**2, axis=0))


@fit_mle.mistake
def adds_identity(X: Array, y: Array) -> Array:
    """Adding the identity to XᵀX makes this ridge regression with a penalty of 1. The
    maximum-likelihood fit has no penalty."""
    return np.linalg.solve(X.T @ X + np.eye(X.shape[1]), X.T @ y)


for exponent in range(1, 13):

    @fit_mle.mistake
    def adds_ridge_penalty(X: Array, y: Array, lam: float = 10.0**-exponent) -> Array:
        """The small constant that you add to the diagonal of XᵀX is a ridge penalty. It biases the
        weights wherever XᵀX has small eigenvalues, and the maximum-likelihood fit has none."""
        return np.asarray(np.linalg.inv(X.T @ X + lam * np.eye(X.shape[1])) @ X.T @ y)


@fit_mle.mistake
def inverts_gram(X: Array, y: Array) -> Array:
    """You rely on the inverse of XᵀX, which does not exist when `X` is wide or its columns are
    dependent. Many weights then fit equally well, and you need a method that picks the shortest."""
    return np.linalg.solve(X.T @ X, X.T @ y)


@fit_mle.mistake
def pseudo_inverse_twice(X: Array, y: Array) -> Array:
    """You apply the pseudo-inverse of XᵀX, or of `X`, to the wrong thing: the result is divided by
    the singular values once too often. Check which matrix each side of your system has."""
    return np.asarray(np.linalg.pinv(X.T @ X) @ np.linalg.pinv(X) @ y)


@fit_mle.symptom
def no_negative_weights(got: Array, want: Array, X: Array, y: Array) -> bool | None:
    """Your weights are never negative, as with `nnls` or bounds. Least squares has no such
    constraint."""
    return bool(got.min() == 0) if want.min() < 0 else None


@fit_mle.symptom
def not_least_norm(got: Array, want: Array, X: Array, y: Array) -> bool:
    """Your weights minimise the error, but when `X` is wide or its columns are dependent many do,
    and yours are not the ones of least norm."""
    fits_as_well = np.linalg.norm(X @ (got - want)) <= 1e-7 * np.linalg.norm(y)
    return bool(fits_as_well and np.linalg.norm(got) > np.linalg.norm(want))


@fit_mle.symptom
def discards_small_singular_values(got: Array, want: Array, X: Array, y: Array) -> bool:
    """You discard directions whose singular values are small but not zero, so the fit is no longer
    the best one. A cut-off should remove only rounding error, relative to the largest value."""
    Vt = np.linalg.svd(X, full_matrices=False)[2]
    kept = [Vt[:rank].T @ Vt[:rank] @ want for rank in range(len(Vt))]
    return any(np.linalg.norm(got - w) <= 1e-6 * np.linalg.norm(w) for w in kept) and bool(
        got.any() or np.abs(X).max() < 0.1
    )
