from collections.abc import Callable
from functools import partial

import numpy as np
from numpy.random import Generator

from autograder import Array, exercise

from .. import datasets, designs
from ..conventions import add_data_conventions, add_penalty_conventions
from ..datasets import Arguments, Completion, by_hand, over, penalty, problems
from ..regression.fit_ridge import fit_ridge
from ..repeats import with_repeats
from .mse import mse


@exercise(seconds=2, uses=[mse])
def loocv(X: Array, y: Array, lam: float) -> float:
    r, h = residuals_and_leverages(X, y, lam)
    return mse(y, y - r / (1 - h))


def residuals_and_leverages(X: Array, y: Array, lam: float) -> tuple[Array, Array]:
    XS = X @ np.linalg.inv(X.T @ X + lam * np.eye(X.shape[1]))
    return y - XS @ (X.T @ y), np.sum(XS * X, axis=1)


def loo_case(
    lam: Callable[[Generator, Array], float] = penalty, size: float = 1.0, leverage: float = 0.0
) -> Completion:
    def complete(rng: Generator, X: Array) -> Arguments | None:
        arguments = X, datasets.targets(rng, X, size), lam(rng, X)
        highest = residuals_and_leverages(*arguments)[1].max()
        is_fair = len(X) > X.shape[1] and leverage < highest <= 0.99
        return arguments if is_fair and datasets.ridge_is_stable(*arguments) else None

    return complete


def large_case(rng: Generator, X: Array) -> Arguments:
    return X, datasets.targets(rng, X), 300 * datasets.small_integer(rng)


def with_outlier(rng: Generator, n: int, d: int) -> Array:
    X = designs.tall(rng, n, d)
    X[rng.integers(n)] *= 12
    return X


TALL = {
    regime: design
    for regime, design in (designs.FULL_RANK | designs.RANK_DEFICIENT).items()
    if not any(word in regime for word in ("wide", "square", "one row", "single number"))
} | {"X has many rows": designs.shaped(designs.tall, lambda n, d: (60 + n, d))}
integer_lam = loo_case(lambda rng, X: datasets.small_integer(rng))
weak = partial(penalty, low=1e-5, high=1e-4)

loocv.compare(
    "the value",
    points=7,
    cases=28,
    scale=0,
    given=over(TALL, loo_case())
    | with_repeats(loo_case())
    | {
        "X has two rows": problems(designs.shaped(designs.tall, lambda n, d: (2, 1)), loo_case()),
        "X has one row more than columns": problems(designs.tall, loo_case(), extra_rows=(1, 1)),
        "one row has a leverage near 1": problems(with_outlier, loo_case(weak, leverage=0.97)),
        "lam is an integer": problems(designs.tall, integer_lam),
        "lam is tiny": problems(designs.scaled(1e-3), loo_case(weak), extra_rows=(6, 14)),
        "lam is huge": problems(designs.tall, loo_case(partial(penalty, low=30, high=300))),
        "y is tiny": problems(designs.tall, loo_case(size=1e-6)),
        "y is huge": problems(designs.tall, loo_case(size=1e7)),
    },
    examples=by_hand({k: v for k, v in designs.SMALL_FULL_RANK.items() if k in TALL}, integer_lam),
)
# Many columns make each refit slow. More rows would also rule out shortcuts that are n by n.
loocv.compare(
    "a large X in time, which takes the hat-matrix shortcut",
    points=3,
    cases=1,
    scale=0,
    after="the value",
    given={
        "X is large": problems(designs.shaped(designs.whole, lambda n, d: (600, 300)), large_case)
    },
)


@loocv.alternative
def by_svd(X: Array, y: Array, lam: float) -> float:
    U, s, _ = np.linalg.svd(X, full_matrices=False)
    kept = s**2 / (s**2 + lam)
    return float(np.mean(((y - U @ (kept * (U.T @ y))) / (1 - U**2 @ kept)) ** 2))


add_penalty_conventions(loocv)
add_data_conventions(loocv)


def held_out_errors(X: Array, y: Array, lam: float) -> Array:
    r, h = residuals_and_leverages(X, y, lam)
    return np.asarray(r / (1 - h))


def corrected(X: Array, y: Array, lam: float, divisor: Callable[[Array], Array]) -> float:
    """The error when each residual is divided by `divisor(leverages)`."""
    r, h = residuals_and_leverages(X, y, lam)
    return float(np.mean((r / divisor(h)) ** 2))


@loocv.mistake
def training_error(X: Array, y: Array, lam: float) -> float:
    """You return the training error: each row is predicted by a fit that has seen it. Leave the row
    out, or correct its residual by its leverage."""
    return corrected(X, y, lam, np.ones_like)


@loocv.mistake
def correction_not_squared(X: Array, y: Array, lam: float) -> float:
    """You divide the squared residual by one minus the leverage. It is the residual that is
    divided, before it is squared."""
    return corrected(X, y, lam, lambda h: np.sqrt(1 - h))


@loocv.mistake
def correction_squared_twice(X: Array, y: Array, lam: float) -> float:
    """You square one minus the leverage and then square the whole quotient again."""
    return corrected(X, y, lam, lambda h: (1 - h) ** 2)


@loocv.mistake
def squares_the_leverage(X: Array, y: Array, lam: float) -> float:
    """You divide the squared residual by `1 - h ** 2`. The square belongs around the whole of
    `1 - h`."""
    return corrected(X, y, lam, lambda h: np.sqrt(1 - h**2))


@loocv.mistake
def multiplies_by_correction(X: Array, y: Array, lam: float) -> float:
    """You multiply each residual by one minus its leverage. Leaving a row out makes its error
    larger, so divide."""
    return corrected(X, y, lam, lambda h: 1 / (1 - h))


@loocv.mistake
def adds_the_leverage(X: Array, y: Array, lam: float) -> float:
    """You divide by one plus the leverage. Leaving a row out makes its error larger, so check the
    sign."""
    return corrected(X, y, lam, lambda h: 1 + h)


@loocv.mistake
def divides_by_leverage(X: Array, y: Array, lam: float) -> float:
    """You divide each residual by its leverage, where it should be one minus the leverage."""
    return corrected(X, y, lam, lambda h: h)


@loocv.mistake
def generalised_cross_validation(X: Array, y: Array, lam: float) -> float:
    """You give every row the mean leverage, from the trace of the hat matrix. That is generalised
    cross-validation, an approximation. Each row has a leverage of its own."""
    return corrected(X, y, lam, lambda h: 1 - h.mean(keepdims=True))


@loocv.mistake
def least_squares_leverages(X: Array, y: Array, lam: float) -> float:
    """Your leverages are those of plain least squares. The hat matrix of ridge has the penalty in
    it too."""
    return corrected(X, y, lam, lambda _: 1 - np.sum(X * np.linalg.pinv(X).T, axis=1))


@loocv.mistake
def least_squares_residuals(X: Array, y: Array, lam: float) -> float:
    """Your leverages use the penalty, but your residuals come from plain least squares. Both belong
    to the same ridge fit."""
    h = residuals_and_leverages(X, y, lam)[1]
    return float(np.mean(((y - X @ np.linalg.lstsq(X, y)[0]) / (1 - h)) ** 2))


@loocv.mistake
def row_sums_for_diagonal(X: Array, y: Array, lam: float) -> float:
    """You sum each row of the hat matrix. A leverage is only the entry on its diagonal."""
    return corrected(X, y, lam, lambda h: residuals_and_leverages(X, np.ones(len(y)), lam)[0])


@loocv.mistake
def leverages_ignore_correlation(X: Array, y: Array, lam: float) -> float:
    """Your leverages use only the diagonal of the inverse matrix. Each is a full quadratic form in
    its row, cross terms included."""
    inverse = np.linalg.inv(X.T @ X + lam * np.eye(X.shape[1]))
    return corrected(X, y, lam, lambda _: 1 - X**2 @ np.diag(inverse))


@loocv.mistake
def broadcast_correction(X: Array, y: Array, lam: float) -> float:
    """You divide every residual by every row's correction, because a column and a flat array
    broadcast to a matrix. Give the two the same shape."""
    r, h = residuals_and_leverages(X, y, lam)
    return float(np.mean(r**2) * np.mean((1 - h) ** -2.0))


@loocv.mistake
def whole_hat_matrix(X: Array, y: Array, lam: float) -> float:
    """You divide by one minus the whole hat matrix, which gives an `n × n` result. The leverages
    are only its diagonal."""
    H = X @ np.linalg.solve(X.T @ X + lam * np.eye(X.shape[1]), X.T)
    return float(np.mean(((y - H @ y) / (1 - H)) ** 2))


@loocv.mistake
def singular_values_not_squared(X: Array, y: Array, lam: float) -> float:
    """You add `lam` to the singular values of `X`. It is added to the eigenvalues of XᵀX, which are
    their squares."""
    U, s, _ = np.linalg.svd(X, full_matrices=False)
    return loocv(U * np.sqrt(s), y, lam)


@loocv.mistake
def trains_on_earlier_rows(X: Array, y: Array, lam: float) -> float:
    """You fit only on the rows before the one that is left out. The rows after it count too."""
    fits = (fit_ridge(X[:i], y[:i], lam) for i in range(len(y)))
    return mse(y, np.array([row @ w for row, w in zip(X, fits, strict=True)]))


@loocv.mistake
def penalty_on_every_entry(X: Array, y: Array, lam: float) -> float:
    """`X.T @ X + lam` adds `lam` to every entry. The penalty belongs on the diagonal only."""
    return with_penalty(X, y, np.full((X.shape[1], X.shape[1]), lam))


@loocv.mistake
def first_weight_unpenalised(X: Array, y: Array, lam: float) -> float:
    """You leave the first weight unpenalised, as one does for an intercept. Every weight is
    penalised here."""
    return with_penalty(X, y, lam * np.diag(np.arange(X.shape[1]) > 0))


@loocv.mistake
def fits_intercept(X: Array, y: Array, lam: float) -> float:
    """You fit an intercept, or centre each training set. This ridge model has none."""
    r, h = residuals_and_leverages(X - X.mean(axis=0), y - y.mean(), lam)
    return float(np.mean((r / (1 - h - 1 / len(y))) ** 2))


def with_penalty(X: Array, y: Array, matrix: Array) -> float:
    XS = X @ np.linalg.inv(X.T @ X + matrix)
    return float(np.mean(((y - XS @ (X.T @ y)) / (1 - np.sum(XS * X, axis=1))) ** 2))


@loocv.mistake
def sum_of_squares(X: Array, y: Array, lam: float) -> float:
    """You add up the squared errors, which is the PRESS statistic. The answer is their mean."""
    return len(y) * loocv(X, y, lam)


@loocv.mistake
def divides_by_n_minus_one(X: Array, y: Array, lam: float) -> float:
    """You divide by `n - 1`. Each fit has `n - 1` rows, but there are `n` errors to average."""
    return loocv(X, y, lam) * len(y) / (len(y) - 1)


@loocv.mistake
def rmse(X: Array, y: Array, lam: float) -> float:
    """You return the root of the mean squared error. The mean squared error has no root."""
    return float(np.sqrt(loocv(X, y, lam)))


@loocv.mistake
def half_mse(X: Array, y: Array, lam: float) -> float:
    """Your error is half the mean squared error. The ½ belongs to the training objective, not to
    the validation score."""
    return loocv(X, y, lam) / 2


@loocv.mistake
def absolute_errors(X: Array, y: Array, lam: float) -> float:
    """You average absolute errors, or the root of each squared error, instead of the squares."""
    return float(np.mean(np.abs(held_out_errors(X, y, lam))))


@loocv.mistake
def squares_the_mean(X: Array, y: Array, lam: float) -> float:
    """You square the mean error, so errors of opposite sign cancel. Square first, then average."""
    return float(np.mean(held_out_errors(X, y, lam)) ** 2)


@loocv.mistake
def returns_each_error(X: Array, y: Array, lam: float) -> Array:
    """You return each row's squared error. The answer is one number, their mean."""
    return held_out_errors(X, y, lam) ** 2


for row in (0, -1):

    @loocv.mistake
    def skips_a_row(X: Array, y: Array, lam: float, row: int = row) -> float:
        """The first or the last row is never left out. Check the range of your loop."""
        return float(np.mean(np.delete(held_out_errors(X, y, lam), row) ** 2))

    @loocv.mistake
    def one_row_only(X: Array, y: Array, lam: float, row: int = row) -> float:
        """Only one row's error counts. Does your loop replace the error instead of collecting it,
        or return on its first pass?"""
        return float(held_out_errors(X, y, lam)[row] ** 2)
