import numpy as np

from autograder import Array, exercise

from .scores import EXAMPLES, GIVEN


@exercise
def mse(y: Array, y_pred: Array) -> float:
    return float(np.mean((y - y_pred) ** 2))


mse.compare(
    "the value",
    points=5,
    cases=30,
    given=GIVEN,
    examples=EXAMPLES,
    scale=lambda y, y_pred: float(np.var(y)),
)


@mse.alternative
def by_norm(y: Array, y_pred: Array) -> float:
    return float(np.linalg.norm(y - y_pred) ** 2 / len(y))


@mse.mistake
def sum_of_squares(y: Array, y_pred: Array) -> float:
    """You add up the squared errors and never divide by their number."""
    return len(y) * mse(y, y_pred)


@mse.mistake
def rmse(y: Array, y_pred: Array) -> float:
    """You return the root of the mean squared error. The mean squared error has no root."""
    return float(np.sqrt(mse(y, y_pred)))


@mse.mistake
def half_mse(y: Array, y_pred: Array) -> float:
    """You divide by `2n`, as some courses do to tidy the gradient. This score has no ½."""
    return mse(y, y_pred) / 2


@mse.mistake
def divides_by_n_minus_one(y: Array, y_pred: Array) -> float:
    """You divide by `n - 1`, as for a sample variance. This is a plain mean over all `n` errors."""
    return mse(y, y_pred) * len(y) / (len(y) - 1)


@mse.mistake
def divides_by_n_minus_two(y: Array, y_pred: Array) -> float:
    """You divide by `n - 2`, the degrees of freedom of a fitted line. This is a plain mean over all
    `n` errors."""
    return mse(y, y_pred) * len(y) / (len(y) - 2)


@mse.mistake
def divides_twice(y: Array, y_pred: Array) -> float:
    """You divide by `n` twice. A mean has already been divided by it."""
    return mse(y, y_pred) / len(y)


@mse.mistake
def absolute_errors(y: Array, y_pred: Array) -> float:
    """You average absolute errors instead of squared ones."""
    return float(np.mean(np.abs(y - y_pred)))


@mse.mistake
def errors_not_squared(y: Array, y_pred: Array) -> float:
    """You average the errors without squaring them, so that opposite signs cancel."""
    return float(np.mean(y - y_pred))


@mse.mistake
def squares_the_mean(y: Array, y_pred: Array) -> float:
    """You square the mean error, so errors of opposite sign cancel. Square first, then average."""
    return float(np.mean(y - y_pred) ** 2)


@mse.mistake
def squares_the_sum(y: Array, y_pred: Array) -> float:
    """You square the sum of the errors, so errors of opposite sign cancel. Square each one before
    adding."""
    return float(np.sum(y - y_pred) ** 2 / len(y))


@mse.mistake
def norm_not_squared(y: Array, y_pred: Array) -> float:
    """You divide the norm of the errors by `n`. The norm is the root of the sum of squares, so it
    still has to be squared."""
    return float(np.linalg.norm(y - y_pred) / len(y))


@mse.mistake
def variance_of_errors(y: Array, y_pred: Array) -> float:
    """You take the variance of the errors, which forgives any constant offset in the predictions.
    Measure the errors from zero, not from their own mean."""
    return float(np.var(y - y_pred))


@mse.mistake
def difference_of_squares(y: Array, y_pred: Array) -> float:
    """You square the targets and the predictions separately. Subtract first, then square."""
    return float(np.mean(y**2 - y_pred**2))


@mse.mistake
def squares_only_predictions(y: Array, y_pred: Array) -> float:
    """Only `y_pred` gets squared, because `**` binds more tightly than `-`. Check your brackets."""
    return float(np.mean(y - y_pred**2))


@mse.mistake
def broadcast_errors(y: Array, y_pred: Array) -> float:
    """You compare every prediction with every target. That happens when a column and a flat array
    are subtracted, or with two nested loops. Pair each prediction with its own target."""
    return float(np.mean((y[:, None] - y_pred) ** 2))


@mse.mistake
def returns_each_error(y: Array, y_pred: Array) -> Array:
    """You return every squared error. The answer is one number, their mean."""
    return np.asarray((y - y_pred) ** 2)


@mse.mistake
def median_error(y: Array, y_pred: Array) -> float:
    """You take the median of the squared errors instead of their mean."""
    return float(np.median((y - y_pred) ** 2))


for row in (0, -1):

    @mse.mistake
    def one_error_only(y: Array, y_pred: Array, row: int = row) -> float:
        """Only one row counts. Does your loop replace the total instead of adding to it, or return
        on its first pass?"""
        return float((y - y_pred)[row] ** 2 / len(y))

    @mse.mistake
    def skips_a_row(y: Array, y_pred: Array, row: int = row) -> float:
        """Your sum leaves out the first or the last row. Check the range of your loop."""
        return float(np.sum(np.delete(y - y_pred, row) ** 2) / len(y))
