import numpy as np

from autograder import Array, exercise

from .mse import mse
from .scores import EXAMPLES, GIVEN


@exercise(uses=[mse])
def r2_score(y: Array, y_pred: Array) -> float:
    return float(1 - mse(y, y_pred) / np.var(y))


r2_score.compare("the value", points=5, cases=30, given=GIVEN, examples=EXAMPLES, scale=1)


@r2_score.alternative
def by_sums(y: Array, y_pred: Array) -> float:
    return float(1 - np.sum((y - y_pred) ** 2) / (y @ y - y.sum() ** 2 / len(y)))


def unexplained(y: Array, y_pred: Array) -> float:
    return 1 - r2_score(y, y_pred)


@r2_score.mistake
def targets_and_predictions_swapped(y: Array, y_pred: Array) -> float:
    """You divide by the spread of the predictions. The baseline is the spread of the targets `y`,
    which is the first argument."""
    return r2_score(y_pred, y)


@r2_score.mistake
def unexplained_share(y: Array, y_pred: Array) -> float:
    """You return the share of the variation that is left unexplained. R² is one minus that."""
    return unexplained(y, y_pred)


@r2_score.mistake
def ratio_upside_down(y: Array, y_pred: Array) -> float:
    """Your ratio is upside down. The model's squared error goes on top, and that of the mean goes
    underneath."""
    return 1 - 1 / unexplained(y, y_pred)


@r2_score.mistake
def squared_correlation(y: Array, y_pred: Array) -> float:
    """You square the correlation of `y` and `y_pred`. That equals R² only for a least-squares fit
    with an intercept on its own training data: it ignores any offset or scale in the
    predictions."""
    return float(np.corrcoef(y, y_pred)[0, 1] ** 2)


@r2_score.mistake
def correlation(y: Array, y_pred: Array) -> float:
    """You return the correlation of `y` and `y_pred`. R² compares squared errors instead."""
    return float(np.corrcoef(y, y_pred)[0, 1])


@r2_score.mistake
def explained_sum_of_squares(y: Array, y_pred: Array) -> float:
    """You divide the explained sum of squares by the total. That equals R² only for a least-squares
    fit with an intercept on its own training data. Start from the errors `y - y_pred`."""
    return float(np.mean((y_pred - y.mean()) ** 2) / np.var(y))


@r2_score.mistake
def ratio_of_variances(y: Array, y_pred: Array) -> float:
    """You divide the variance of the predictions by that of the targets, which never checks whether
    they agree. Start from the errors `y - y_pred`."""
    return float(np.var(y_pred) / np.var(y))


@r2_score.mistake
def explained_variance(y: Array, y_pred: Array) -> float:
    """You use the variance of the errors, which forgives a constant offset in the predictions. R²
    uses their mean square."""
    return r2_score(y, y_pred + np.mean(y - y_pred))


@r2_score.mistake
def total_not_centred(y: Array, y_pred: Array) -> float:
    """Your total sum of squares measures `y` from zero. It should measure `y` from its mean."""
    return float(1 - mse(y, y_pred) / np.mean(y**2))


@r2_score.mistake
def centres_on_predictions(y: Array, y_pred: Array) -> float:
    """Your total sum of squares measures `y` from the mean of the predictions. It should measure
    `y` from its own mean."""
    return float(1 - mse(y, y_pred) / np.mean((y - y_pred.mean()) ** 2))


@r2_score.mistake
def total_from_predictions(y: Array, y_pred: Array) -> float:
    """Your denominator measures the predictions from the mean of `y`. The total sum of squares
    depends on the targets alone."""
    return float(1 - mse(y, y_pred) / np.mean((y_pred - y.mean()) ** 2))


@r2_score.mistake
def mean_over_sum(y: Array, y_pred: Array) -> float:
    """You divide a mean of squares by a sum of squares. Use sums for both, or means for both."""
    return 1 - unexplained(y, y_pred) / len(y)


@r2_score.mistake
def sum_over_mean(y: Array, y_pred: Array) -> float:
    """You divide a sum of squares by a variance, which is a mean. Use sums for both, or means for
    both."""
    return 1 - unexplained(y, y_pred) * len(y)


@r2_score.mistake
def sample_variance(y: Array, y_pred: Array) -> float:
    """Your variance of `y` divides by `n - 1`, as pandas and `statistics.variance` do, while the
    error divides by `n`. The two have to match."""
    return 1 - unexplained(y, y_pred) * (len(y) - 1) / len(y)


@r2_score.mistake
def adjusted_r2(y: Array, y_pred: Array) -> float:
    """You return the adjusted R², which corrects for the number of weights. This is the plain
    one."""
    return 1 - unexplained(y, y_pred) * (len(y) - 1) / (len(y) - 2)


@r2_score.mistake
def divides_by_standard_deviation(y: Array, y_pred: Array) -> float:
    """You divide by the standard deviation of `y`. A squared error is compared with a variance."""
    return float(1 - mse(y, y_pred) / np.std(y))


@r2_score.mistake
def norms_not_squared(y: Array, y_pred: Array) -> float:
    """You compare norms, or root mean squares. R² compares their squares."""
    return float(1 - np.sqrt(unexplained(y, y_pred)))


@r2_score.mistake
def absolute_errors(y: Array, y_pred: Array) -> float:
    """You add up absolute differences. Both sums are of squares."""
    return float(1 - np.abs(y - y_pred).sum() / np.abs(y - y.mean()).sum())


@r2_score.mistake
def clips_at_zero(y: Array, y_pred: Array) -> float:
    """You never return less than 0. Despite its name, R² is negative for predictions that are worse
    than the mean."""
    return max(r2_score(y, y_pred), 0.0)


@r2_score.mistake
def drops_the_sign(y: Array, y_pred: Array) -> float:
    """You take the absolute value, so very bad predictions look good. R² can be negative."""
    return abs(r2_score(y, y_pred))


@r2_score.mistake
def squares_the_result(y: Array, y_pred: Array) -> float:
    """You square the result. One minus the ratio is already R²."""
    return r2_score(y, y_pred) ** 2


@r2_score.mistake
def misplaced_bracket(y: Array, y_pred: Array) -> float:
    """You subtract the squared error from 1 and then divide. Divide first: check your brackets."""
    return float((1 - np.sum((y - y_pred) ** 2)) / (len(y) * np.var(y)))


@r2_score.symptom
def guards_the_denominator(got: float, want: float, y: Array, y_pred: Array) -> bool:
    """You are right except when `y` varies very little. A small constant in the denominator, or a
    test for nearly zero, swamps such data. R² does not depend on the units, and `y` is never
    constant here, so no guard is needed."""
    return bool(np.var(y) < 1e-9 or 0 < (got - want) * np.var(y) <= 1e-6 * (1 - want))
