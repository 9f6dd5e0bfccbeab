from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
from numpy.random import Generator

from autograder import Array, exercise

from .. import designs
from ..conventions import lengths, spread, with_ones
from ..datasets import Arguments, by_hand, log_uniform, over, problems, small_integer


@exercise
def expected_mse(X: Array, sigma: float) -> float:
    return float(sigma**2 * np.trace(np.linalg.inv(X.T @ X)))


def with_sigma(rng: Generator, X: Array, low: float = 0.05, high: float = 20) -> Arguments:
    return X, log_uniform(rng, low, high)


def with_integer_sigma(rng: Generator, X: Array) -> Arguments:
    return X, small_integer(rng)


expected_mse.compare(
    "the value",
    points=10,
    cases=21,
    scale=0,
    given=over(designs.FULL_RANK, with_sigma, full_rank=True)
    | {
        "sigma is an integer": problems(designs.tall, with_integer_sigma, full_rank=True),
        "sigma is tiny": problems(designs.tall, partial(with_sigma, low=1e-6, high=1e-5)),
        "sigma is huge": problems(designs.tall, partial(with_sigma, low=1e4, high=1e6)),
        "X is square and almost singular": problems(
            designs.square(designs.conditioned(300, 900)), with_sigma
        ),
    },
    examples=by_hand(designs.SMALL_FULL_RANK, with_integer_sigma, full_rank=True)
    | by_hand({"sigma is a fraction": designs.whole}, lambda rng, X: (X, 0.5), full_rank=True),
)


@expected_mse.alternative
def from_singular_values(X: Array, sigma: float) -> float:
    return float(np.sum((sigma / np.linalg.svd(X, compute_uv=False)) ** 2))


@expected_mse.alternative
def from_eigenvalues(X: Array, sigma: float) -> float:
    return float(sigma**2 * np.sum(1 / np.linalg.eigvalsh(X.T @ X)))


def eigenvalues(X: Array) -> Array:
    return np.linalg.eigvalsh(X.T @ X)


def covariance(X: Array, sigma: float) -> Array:
    return np.asarray(sigma**2 * np.linalg.inv(X.T @ X))


@expected_mse.mistake
def sigma_not_squared(X: Array, sigma: float) -> float:
    """`sigma` is the noise's standard deviation. The formula needs the variance."""
    return expected_mse(X, sigma**0.5)


@expected_mse.mistake
def no_inverse(X: Array, sigma: float) -> float:
    """You take the trace of XᵀX instead of the trace of its inverse. Some notes slip here by
    calling the eigenvalues those of the inverse. More data should make the error smaller."""
    return float(sigma**2 * np.trace(X.T @ X))


@expected_mse.mistake
def reciprocal_of_trace(X: Array, sigma: float) -> float:
    """The trace of an inverse is not one over the trace: a sum of reciprocals is not the
    reciprocal of the sum."""
    return float(sigma**2 / np.trace(X.T @ X))


@expected_mse.mistake
def elementwise_inverse(X: Array, sigma: float) -> float:
    """You take reciprocals of the entries of XᵀX, as `1 / A` does. The diagonal of the matrix
    inverse is different, unless the columns are orthogonal."""
    return float(sigma**2 * np.sum(1 / np.diag(X.T @ X)))


@expected_mse.mistake
def sums_all_entries(X: Array, sigma: float) -> float:
    """You add up every entry of the inverse. The trace is the sum of the diagonal only."""
    return float(covariance(X, sigma).sum())


@expected_mse.mistake
def returns_covariance(X: Array, sigma: float) -> Array:
    """You return the whole covariance matrix of the estimate. The expected error is one number,
    its trace."""
    return covariance(X, sigma)


@expected_mse.mistake
def returns_diagonal(X: Array, sigma: float) -> Array:
    """You return the variance of each weight, and never add them up."""
    return np.diag(covariance(X, sigma))


@expected_mse.mistake
def singular_values_not_squared(X: Array, sigma: float) -> float:
    """You use the singular values of `X` as if they were the eigenvalues of XᵀX, which are their
    squares."""
    return float(sigma**2 * np.sum(eigenvalues(X) ** -0.5))


@expected_mse.mistake
def eigenvalues_squared(X: Array, sigma: float) -> float:
    """You square the eigenvalues of XᵀX. It is the singular values of `X` that need squaring; the
    eigenvalues already are their squares."""
    return float(sigma**2 * np.sum(eigenvalues(X) ** -2))


@expected_mse.mistake
def sums_over_n_eigenvalues(X: Array, sigma: float) -> float:
    """You work with the n-by-n matrix XXᵀ, as notes do that keep observations in columns or sum
    over `n` terms. All but `d` of its eigenvalues are zero. The formula uses the d-by-d XᵀX."""
    return float(sigma**2 * np.sum(1 / np.linalg.eigvalsh(X @ X.T)))


@expected_mse.mistake
def smallest_eigenvalue_only(X: Array, sigma: float) -> float:
    """You use only the smallest eigenvalue of XᵀX. It matters most, but every direction adds to
    the error."""
    return float(sigma**2 / eigenvalues(X)[0])


@expected_mse.mistake
def largest_eigenvalue_only(X: Array, sigma: float) -> float:
    """You use only the largest eigenvalue of XᵀX. Every direction adds to the error."""
    return float(sigma**2 / eigenvalues(X)[-1])


@expected_mse.mistake
def determinant_for_trace(X: Array, sigma: float) -> float:
    """You take the determinant, which multiplies the eigenvalues. The trace adds them."""
    return float(sigma**2 / np.prod(eigenvalues(X)))


@expected_mse.mistake
def norm_for_trace(X: Array, sigma: float) -> float:
    """You take the Frobenius norm of the inverse. The formula takes its trace."""
    return float(np.linalg.norm(covariance(X, sigma)))


@expected_mse.mistake
def error_of_predictions(X: Array, sigma: float) -> float:
    """You compute the error of the fitted values, which is `d` times the noise variance whatever
    `X` holds. The question is about the error of the weights."""
    return float(sigma**2 * X.shape[1])


@expected_mse.mistake
def mean_over_weights(X: Array, sigma: float) -> float:
    """You divide by `d`. Despite the name, the squared errors of the weights are summed; the
    "mean" is the expectation over the noise."""
    return expected_mse(X, sigma) / int(X.shape[1])


@expected_mse.mistake
def divides_by_n(X: Array, sigma: float) -> float:
    """You divide the result by `n`. XᵀX already grows with the number of rows."""
    return expected_mse(X, sigma) / len(X)


@expected_mse.mistake
def adds_bias_column(X: Array, sigma: float) -> float:
    """You add a column of ones for an intercept, which this model does not have."""
    return expected_mse(with_ones(X), sigma)


@expected_mse.mistake
def centres_data(X: Array, sigma: float) -> float:
    """You centre the columns of `X`, as `np.cov` also does. The formula uses `X` as it is given."""
    return expected_mse(X - X.mean(axis=0), sigma)


@expected_mse.mistake
def standardises_columns(X: Array, sigma: float) -> float:
    """You standardise the columns. The error of a weight depends on the units of its column, so
    use `X` as it is given."""
    return expected_mse((X - X.mean(axis=0)) / spread(X), sigma)


@expected_mse.mistake
def normalises_columns(X: Array, sigma: float) -> float:
    """You scale the columns to unit length. The error of a weight depends on the units of its
    column, so use `X` as it is given."""
    return expected_mse(X / lengths(X), sigma)


@expected_mse.mistake
def drops_repeated_rows(X: Array, sigma: float) -> float:
    """You remove repeated rows. Each repeat has its own noise, and makes the estimate better."""
    return expected_mse(np.unique(X, axis=0), sigma)


@expected_mse.misreading
def observations_in_columns(student: Callable[..., Any], X: Array, sigma: float) -> Any:
    """Your formula expects one observation per column, as some notes do, so it works with the
    n-by-n matrix XXᵀ, of whose eigenvalues all but `d` are zero. Here each row is an observation
    and the matrix is d-by-d."""
    return student(X.T, sigma)


@expected_mse.symptom
def drops_small_eigenvalues(got: float, want: float, X: Array, sigma: float) -> bool:
    """You leave out the smallest eigenvalues of XᵀX, through a cut-off or a short loop. They are
    not rounding error: they contribute most of the expected error."""
    partial_sums = np.cumsum(sigma**2 / eigenvalues(X)[::-1])[:-1]
    is_all_dropped = got == 0 and eigenvalues(X)[-1] < 1e-2
    return bool(is_all_dropped or np.any(np.abs(partial_sums - got) <= 1e-7 * got))
