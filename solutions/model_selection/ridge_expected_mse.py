from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
from numpy.random import Generator

from autograder import Array, exercise

from .. import datasets, designs
from ..datasets import Arguments, Completion, by_hand, log_uniform, over, penalty, problems


@exercise
def ridge_expected_mse(X: Array, w: Array, sigma: float, lam: float) -> float:
    return variance(X, sigma, lam) + squared_bias(X, w, lam)


def variance(X: Array, sigma: float, lam: float) -> float:
    e = eigenvalues(X)
    return float(sigma**2 * np.sum(e / (e + lam) ** 2))


def squared_bias(X: Array, w: Array, lam: float) -> float:
    return float(lam**2 * np.sum((inverse(X, lam) @ w) ** 2))


def eigenvalues(X: Array) -> Array:
    return np.linalg.eigvalsh(X.T @ X)


def inverse(X: Array, lam: float) -> Array:
    return np.asarray(np.linalg.inv(X.T @ X + lam * np.eye(X.shape[1])))


def error_case(
    lam: Callable[[Generator, Array], float] = partial(penalty, low=1e-3),  # noqa: B008
    size: float = 1.0,
    signal: float = 1.0,
) -> Completion:
    """The noise is chosen so that the variance and the squared bias both show in their sum."""

    def complete(rng: Generator, X: Array) -> Arguments:
        w, drawn = rng.normal(0, size, size=(X.shape[1],)), lam(rng, X)
        even = np.sqrt(squared_bias(X, w, drawn) / variance(X, 1, drawn))
        return X, signal * w, log_uniform(rng, even / 3, even * 3), drawn

    return complete


def integers(rng: Generator, X: Array) -> Arguments | None:
    w = rng.integers(-2, 4, size=X.shape[1]).astype(float)
    sigma, lam = datasets.small_integer(rng), datasets.small_integer(rng)
    return (X, w, sigma, lam) if w.any() and sigma != lam else None


ridge_expected_mse.compare(
    "X has full column rank",
    points=7,
    cases=24,
    scale=0,
    given=over(designs.FULL_RANK, error_case(), full_rank=True)
    | {
        "sigma and lam are integers": problems(designs.tall, integers),
        "all the values are whole numbers": problems(designs.whole, integers),
        "w is zero": problems(designs.tall, error_case(signal=0)),
        "w and sigma are tiny": problems(designs.tall, error_case(size=1e-6)),
        "w and sigma are huge": problems(designs.tall, error_case(size=1e6)),
        "lam is tiny": problems(
            designs.conditioned(100, 300), error_case(partial(penalty, low=1e-6, high=1e-5))
        ),
        "lam is huge": problems(designs.tall, error_case(partial(penalty, low=1e3, high=1e4))),
    },
    examples=by_hand(designs.SMALL_FULL_RANK, integers, full_rank=True),
)
ridge_expected_mse.compare(
    "X is collinear or wide",
    points=3,
    cases=11,
    scale=0,
    given=over(designs.RANK_DEFICIENT, error_case(), full_rank=False),
    examples=by_hand(designs.SMALL_RANK_DEFICIENT, integers, full_rank=False),
)


@ridge_expected_mse.alternative
def from_the_estimator(X: Array, w: Array, sigma: float, lam: float) -> float:
    A = inverse(X, lam) @ X.T
    return float(sigma**2 * np.sum(A**2) + np.sum((A @ X @ w - w) ** 2))


@ridge_expected_mse.misreading
def observations_in_columns(student: Callable[..., Any], X: Array, *rest: Any) -> Any:
    """Your formula expects one observation per column, as some course notes do. Here each row of
    `X` is an observation, so `X` and its transpose trade places."""
    return student(X.T, *rest)


@ridge_expected_mse.mistake
def averaged_over_the_prior(X: Array, w: Array, sigma: float, lam: float) -> float:
    """You use `sigma² Σ 1/(e + lam)`, as some notes do. That is the error averaged over weights
    drawn from the prior. For a fixed `w`, the bias depends on `w` and needs a term of its own."""
    return float(sigma**2 * np.sum(1 / (eigenvalues(X) + lam)))


@ridge_expected_mse.mistake
def posterior_variance_plus_bias(X: Array, w: Array, sigma: float, lam: float) -> float:
    """Your variance term is `sigma² Σ 1/(e + lam)`, which already holds an average bias. The noise
    passes through the inverse matrix twice, with XᵀX in between."""
    return averaged_over_the_prior(X, w, sigma, lam) + squared_bias(X, w, lam)


@ridge_expected_mse.mistake
def variance_only(X: Array, w: Array, sigma: float, lam: float) -> float:
    """You leave out the squared bias. Ridge shrinks the weights, so it is off even with no
    noise."""
    return ridge_expected_mse(X, 0 * w, sigma, lam)


@ridge_expected_mse.mistake
def bias_only(X: Array, w: Array, sigma: float, lam: float) -> float:
    """You leave out the variance, so the noise has no effect."""
    return ridge_expected_mse(X, w, 0, lam)


@ridge_expected_mse.mistake
def least_squares_error(X: Array, w: Array, sigma: float, lam: float) -> float:
    """You return the error of plain least squares, in which `lam` and `w` play no part."""
    return float(sigma**2 * np.trace(inverse(X, 0)))


@ridge_expected_mse.mistake
def least_squares_variance(X: Array, w: Array, sigma: float, lam: float) -> float:
    """Your variance term is that of plain least squares. The penalty lowers the variance, which is
    the point of ridge."""
    return least_squares_error(X, w, sigma, lam) + squared_bias(X, w, lam)


@ridge_expected_mse.mistake
def sigma_not_squared(X: Array, w: Array, sigma: float, lam: float) -> float:
    """`sigma` is the noise's standard deviation. The formula needs the variance."""
    return ridge_expected_mse(X, w, sigma**0.5, lam)


@ridge_expected_mse.mistake
def noise_scales_the_bias(X: Array, w: Array, sigma: float, lam: float) -> float:
    """You multiply the squared bias by the noise's variance too. The bias does not depend on the
    noise: check your brackets."""
    return ridge_expected_mse(X, sigma * w, sigma, lam)


@ridge_expected_mse.mistake
def lam_not_squared_in_bias(X: Array, w: Array, sigma: float, lam: float) -> float:
    """Your squared bias has one factor of `lam`. The bias has one, so its square has two."""
    return ridge_expected_mse(X, w / lam**0.5, sigma, lam)


@ridge_expected_mse.mistake
def bias_without_lam(X: Array, w: Array, sigma: float, lam: float) -> float:
    """Your squared bias is missing its factor `lam²`. With no penalty there should be no bias."""
    return ridge_expected_mse(X, w / lam, sigma, lam)


@ridge_expected_mse.mistake
def bias_not_squared(X: Array, w: Array, sigma: float, lam: float) -> float:
    """You add the length of the bias. The error needs its squared length."""
    return variance(X, sigma, lam) + float(np.sqrt(squared_bias(X, w, lam)))


@ridge_expected_mse.mistake
def norm_not_squared(X: Array, w: Array, sigma: float, lam: float) -> float:
    """In the bias term you square `lam` but not the norm. `np.linalg.norm` is the root of the sum
    of squares."""
    return variance(X, sigma, lam) + lam * float(np.sqrt(squared_bias(X, w, lam)))


@ridge_expected_mse.mistake
def inverse_applied_once(X: Array, w: Array, sigma: float, lam: float) -> float:
    """Your bias term has the inverse matrix once, between `w` and `w`. A squared norm of the
    inverse times `w` has it twice."""
    return variance(X, sigma, lam) + float(lam**2 * w @ inverse(X, lam) @ w)


@ridge_expected_mse.mistake
def elementwise_square(X: Array, w: Array, sigma: float, lam: float) -> float:
    """In the bias term, `A ** 2` or `A * A` squares each entry of the inverse. That is not the
    matrix times itself."""
    return variance(X, sigma, lam) + float(lam**2 * w @ inverse(X, lam) ** 2 @ w)


@ridge_expected_mse.mistake
def squares_the_summed_bias(X: Array, w: Array, sigma: float, lam: float) -> float:
    """You add up the entries of the bias and then square. Square each entry first."""
    return variance(X, sigma, lam) + float(np.sum(lam * inverse(X, lam) @ w) ** 2)


@ridge_expected_mse.mistake
def bias_without_inverse(X: Array, w: Array, sigma: float, lam: float) -> float:
    """Your bias term multiplies `w` by the penalised matrix, where it needs the inverse."""
    return variance(X, sigma, lam) + float(lam**2 * np.sum((X.T @ X @ w + lam * w) ** 2))


for spectrum in (
    eigenvalues,
    lambda X: eigenvalues(X)[::-1],
    lambda X: np.linalg.eigvals(X.T @ X).real,
):

    @ridge_expected_mse.mistake
    def weights_not_rotated(
        X: Array, w: Array, sigma: float, lam: float, spectrum: Callable[..., Any] = spectrum
    ) -> float:
        """You pair each eigenvalue with an entry of `w`. An eigenvalue belongs to an eigenvector,
        so `w` has to be expressed in the eigenvectors first."""
        return variance(X, sigma, lam) + float(np.sum((lam * w / (spectrum(X) + lam)) ** 2))


@ridge_expected_mse.mistake
def eigenvectors_in_rows(X: Array, w: Array, sigma: float, lam: float) -> float:
    """You rotate `w` the wrong way. NumPy returns the eigenvectors as columns, so the coordinates
    of `w` come from the transpose of that matrix."""
    e, V = np.linalg.eigh(X.T @ X)
    return variance(X, sigma, lam) + float(np.sum((lam * (V @ w) / (e + lam)) ** 2))


def with_spectrum(e: Array, X: Array, w: Array, sigma: float, lam: float) -> float:
    return float(sigma**2 * np.sum(e / (e + lam) ** 2)) + squared_bias(X, w, lam)


@ridge_expected_mse.mistake
def singular_values_not_squared(X: Array, w: Array, sigma: float, lam: float) -> float:
    """You use the singular values of `X`. The eigenvalues of XᵀX are their squares."""
    return with_spectrum(np.linalg.svd(X, compute_uv=False), X, w, sigma, lam)


@ridge_expected_mse.mistake
def eigenvalues_of_the_inverse(X: Array, w: Array, sigma: float, lam: float) -> float:
    """You use the eigenvalues of the inverse of XᵀX, as some notes wrongly say. They are those of
    XᵀX itself."""
    return with_spectrum(1 / eigenvalues(X), X, w, sigma, lam)


@ridge_expected_mse.mistake
def penalty_added_twice(X: Array, w: Array, sigma: float, lam: float) -> float:
    """You take the eigenvalues of the penalised matrix and then add `lam` to them again."""
    return with_spectrum(eigenvalues(X) + lam, X, w, sigma, lam)


@ridge_expected_mse.mistake
def diagonal_for_eigenvalues(X: Array, w: Array, sigma: float, lam: float) -> float:
    """You use the diagonal of XᵀX. Those are its eigenvalues only when the columns are
    orthogonal."""
    return with_spectrum(np.sum(X**2, axis=0), X, w, sigma, lam)


@ridge_expected_mse.mistake
def denominator_not_squared(X: Array, w: Array, sigma: float, lam: float) -> float:
    """In the variance, `e + lam` is not squared. That sum is the effective number of weights."""
    e = eigenvalues(X)
    return float(sigma**2 * np.sum(e / (e + lam))) + squared_bias(X, w, lam)


@ridge_expected_mse.mistake
def numerator_squared(X: Array, w: Array, sigma: float, lam: float) -> float:
    """In the variance you square the eigenvalue on top as well, which gives the variance of the
    fitted values. Only the denominator is squared."""
    e = eigenvalues(X)
    return float(sigma**2 * np.sum((e / (e + lam)) ** 2)) + squared_bias(X, w, lam)


@ridge_expected_mse.mistake
def numerator_missing(X: Array, w: Array, sigma: float, lam: float) -> float:
    """In the variance, the eigenvalue on top of each fraction is missing."""
    return float(sigma**2 * np.sum((eigenvalues(X) + lam) ** -2.0)) + squared_bias(X, w, lam)


@ridge_expected_mse.mistake
def penalty_on_every_entry(X: Array, w: Array, sigma: float, lam: float) -> float:
    """`X.T @ X + lam` adds `lam` to every entry. The penalty belongs on the diagonal only."""
    return variance(X, sigma, lam) + float(np.sum(np.linalg.solve(X.T @ X + lam, lam * w) ** 2))


@ridge_expected_mse.mistake
def thin_svd(X: Array, w: Array, sigma: float, lam: float) -> float:
    """For wide `X`, you leave out the directions that the data never sees, as a thin SVD does.
    Ridge estimates zero there, so that part of `w` is all bias."""
    Vt = np.linalg.svd(X, full_matrices=False)[2]
    return ridge_expected_mse(X, Vt.T @ Vt @ w, sigma, lam)


@ridge_expected_mse.mistake
def drops_zero_eigenvalues(X: Array, w: Array, sigma: float, lam: float) -> float:
    """You leave out the directions in which XᵀX is zero. They add no variance, but ridge estimates
    zero there, so that part of `w` is all bias."""
    return ridge_expected_mse(X, np.linalg.pinv(X) @ X @ w, sigma, lam)


@ridge_expected_mse.mistake
def mean_over_weights(X: Array, w: Array, sigma: float, lam: float) -> float:
    """You average over the `d` weights. Despite its name, this error is their sum."""
    return ridge_expected_mse(X, w, sigma, lam) / len(w)


@ridge_expected_mse.mistake
def penalty_times_n(X: Array, w: Array, sigma: float, lam: float) -> float:
    """Your penalty is `n` times too strong. That is the convention in which the squared error is
    averaged over the rows. Here it is summed."""
    return ridge_expected_mse(X, w, sigma, len(X) * lam)


@ridge_expected_mse.mistake
def returns_both_terms(X: Array, w: Array, sigma: float, lam: float) -> tuple[float, float]:
    """You return the variance and the squared bias separately. The answer is their sum."""
    return variance(X, sigma, lam), squared_bias(X, w, lam)
