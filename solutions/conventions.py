"""Habits from other courses, which any function of `(X, y, ...)` can show."""

from collections.abc import Callable
from typing import Any

import numpy as np

from autograder import Array, Exercise

Solver = Callable[..., Any]


def spread(X: Array) -> Array:
    """Each column's standard deviation, with 1 for a constant column."""
    deviation: Array = X.std(axis=0)
    return np.where(deviation > 1e-12 * np.abs(X).max(), deviation, 1.0)


def lengths(X: Array) -> Array:
    return np.where(X.any(axis=0), np.linalg.norm(X, axis=0), 1.0)


def root_mean_squares(X: Array) -> Array:
    return np.asarray(lengths(X) / np.sqrt(len(X)))


def largest_entries(X: Array) -> Array:
    return np.asarray(np.abs(X).max(axis=0) + ~X.any(axis=0))


def with_ones(X: Array, first: bool = True) -> Array:
    return np.insert(X, 0 if first else X.shape[1], 1.0, axis=1)


def add_data_conventions(solve: Exercise[..., Any]) -> None:
    @solve.misreading
    def observations_in_columns(student: Solver, X: Array, *rest: Any) -> Any:
        """Your formula expects one observation per column, as some course notes do. Here each row
        of `X` is an observation, so `X` and its transpose trade places."""
        return student(X.T, *rest)

    @solve.mistake
    def centres_data(X: Array, y: Array, *rest: Any) -> Any:
        """You centre the data or, which comes to the same, fit an intercept. This model has no
        intercept: use `X` and `y` as they are given."""
        return solve(X - X.mean(axis=0), y - y.mean(), *rest)

    @solve.mistake
    def centres_y(X: Array, y: Array, *rest: Any) -> Any:
        """You subtract the mean from `y`. This model has no intercept, so nothing is centred."""
        return solve(X, y - y.mean(), *rest)

    for first in (True, False):

        @solve.mistake
        def adds_bias_column(X: Array, *rest: Any, first: bool = first) -> Any:
            """You add a column of ones to `X`, which brings in an intercept and one more weight.
            This model has none: use `X` as it is given."""
            return solve(with_ones(X, first), *rest)

    @solve.mistake
    def standardises_columns(X: Array, *rest: Any) -> Any:
        """You standardise the columns of `X`, which makes it a different problem. Nothing is
        centred or scaled here."""
        return solve((X - X.mean(axis=0)) / spread(X), *rest)

    @solve.mistake
    def normalises_columns(X: Array, *rest: Any) -> Any:
        """You scale the columns of `X` to unit length, so your answer belongs to the scaled data
        and not to the data that you were given."""
        return solve(X / lengths(X), *rest)

    @solve.mistake
    def drops_repeated_rows(X: Array, y: Array, *rest: Any) -> Any:
        """You remove repeated rows. A repeated observation is more evidence, and counts each time
        it appears."""
        keep = np.sort(np.unique(np.column_stack([X, y]), axis=0, return_index=True)[1])
        return solve(X[keep], y[keep], *rest)

    @solve.mistake
    def keeps_distinct_inputs(X: Array, y: Array, *rest: Any) -> Any:
        """You keep only one of each repeated row of `X`. Every observation counts, also when its
        inputs equal another's."""
        keep = np.sort(np.unique(X, axis=0, return_index=True)[1])
        return solve(X[keep], y[keep], *rest)


def add_weight_conventions(fit: Exercise[..., Array]) -> None:
    """For functions that return one weight per column."""
    add_data_conventions(fit)

    @fit.mistake
    def drops_fitted_intercept(X: Array, *rest: Any) -> Array:
        """You add a column of ones and then leave its weight out of the answer. The other weights
        have already adapted to it. This model has no intercept."""
        return fit(with_ones(X), *rest)[1:]

    @fit.mistake
    def returns_intercept_too(X: Array, y: Array, *rest: Any) -> Array:
        """You fit an intercept and return it along with the weights. This model has none, so there
        are exactly `d` weights."""
        w = fit(X - X.mean(axis=0), y - y.mean(), *rest)
        return np.append(y.mean() - X.mean(axis=0) @ w, w)

    @fit.mistake
    def returns_predictions(X: Array, *rest: Any) -> Array:
        """You return the fitted values, one per row. The answer is the weights, one per column."""
        return np.asarray(X @ fit(X, *rest))

    @fit.mistake
    def drops_constant_columns(X: Array, *rest: Any) -> Array:
        """You give constant columns a weight of zero. With no intercept in the model, a constant
        column is a feature like any other."""
        return fit(X * (np.ptp(X, axis=0) > 0), *rest)

    for scale in (lengths, spread, root_mean_squares, largest_entries):

        @fit.mistake
        def scales_columns_and_back(X: Array, *rest: Any, scale: Solver = scale) -> Any:
            """You measure each weight in units of its column's size, so that weights are not
            treated alike. Rescaling the columns and scaling the weights back does that, and so
            does a penalty that is multiplied by the size of each column."""
            return fit(X / scale(X), *rest) / scale(X)

    @fit.mistake
    def standardises_and_scales_back(X: Array, y: Array, *rest: Any) -> Array:
        """You standardise the columns and scale the weights back. Centring fits an intercept that
        this model does not have, and scaling changes how the size of each weight is measured."""
        return fit((X - X.mean(axis=0)) / spread(X), y - y.mean(), *rest) / spread(X)


def add_penalty_conventions(solve: Exercise[..., Any]) -> None:
    """For functions of `(X, y, lam, ...)`."""

    @solve.mistake
    def penalty_times_n(X: Array, y: Array, lam: float, *rest: Any) -> Any:
        """Your penalty is `n` times too strong. That is the convention in which the squared error
        is averaged over the rows, as in scikit-learn's lasso. Here it is summed."""
        return solve(X, y, len(y) * lam, *rest)

    @solve.mistake
    def penalty_times_2n(X: Array, y: Array, lam: float, *rest: Any) -> Any:
        """Your penalty is `2n` times too strong. That is the convention of a course that averages
        the squared error and places its halves differently. Use the objective as stated here."""
        return solve(X, y, 2 * len(y) * lam, *rest)

    @solve.mistake
    def penalty_over_n(X: Array, y: Array, lam: float, *rest: Any) -> Any:
        """You divide `lam` by the number of rows. No term of this objective is divided by `n`."""
        return solve(X, y, lam / len(y), *rest)

    @solve.mistake
    def half_penalty(X: Array, y: Array, lam: float, *rest: Any) -> Any:
        """You use `lam / 2` where `lam` belongs, as if the squared error had no ½ in front.
        Differentiate the stated objective again, and watch which halves cancel."""
        return solve(X, y, lam / 2, *rest)

    @solve.mistake
    def double_penalty(X: Array, y: Array, lam: float, *rest: Any) -> Any:
        """You use `2 * lam` where `lam` belongs. Differentiate the stated objective again: a ½ in
        front of a square cancels the 2 that the derivative brings down."""
        return solve(X, y, 2 * lam, *rest)

    @solve.mistake
    def ignores_penalty(X: Array, y: Array, lam: float, *rest: Any) -> Any:
        """`lam` has no effect: you fit plain least squares, without the penalty."""
        return solve(X, y, 0.0, *rest)
