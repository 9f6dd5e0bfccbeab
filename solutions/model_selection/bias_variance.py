from collections.abc import Callable
from typing import Any

import numpy as np
from hypothesis import strategies as st
from numpy.random import Generator

from autograder import Array, exercise, rngs

from ..datasets import Arguments, Strategy
from .mse import mse

Pair = tuple[float, float]
Range = tuple[int, int]


@exercise(uses=[mse])
def bias_variance(predictions: Array, truth: Array) -> Pair:
    return mse(truth, predictions.mean(axis=0)), float(np.mean(predictions.var(axis=0)))


def models(
    m: Range = (3, 6),
    n: Range = (7, 12),
    bias: float = 1.0,
    spread: float = 1.0,
    size: float = 1.0,
    offset: float = 0.5,
) -> Strategy:
    def build(rng: Generator, m: int, n: int) -> Arguments:
        truth = offset + 2 * rng.normal(size=n)
        scatter = rng.normal(size=(m, n)) * rng.uniform(0.3, 2, size=n)
        predictions = truth + bias * rng.normal(size=n) + spread * (scatter - scatter.mean(axis=0))
        return size * predictions, size * truth

    return st.builds(build, rngs(), st.integers(*m), st.integers(*n))


def whole(m: Range, n: Range) -> Strategy:
    def build(rng: Generator, m: int, n: int) -> Arguments:
        return 1.0 * rng.integers(0, 6, size=(m, n)), 1.0 * rng.integers(0, 6, size=n)

    return st.builds(build, rngs(), st.integers(*m), st.integers(*n))


GIVEN = {
    "there are more points than models": models(),
    "there are more models than points": models(m=(7, 12), n=(2, 5)),
    "there are as many models as points": models(m=(4, 4), n=(4, 4)),
    "there is one model": models(m=(1, 1)),
    "there are two models": models(m=(2, 2)),
    "there is one point": models(n=(1, 1)),
    "there are many models": models(m=(105, 130), n=(2, 3)),
    "there are many points": models(m=(2, 3), n=(105, 130)),
    "the models agree": models(spread=0),
    "the models are unbiased": models(bias=0),
    "the bias is slight": models(bias=0.01),
    "the predictions are whole numbers, some repeated": whole((9, 12), (2, 2)),
    "the values are tiny": models(size=1e-6),
    "the values are huge": models(size=1e6),
    "the values are far from zero": models(offset=-100),
}
EXAMPLES = {
    "there are two models": whole((2, 2), (2, 3)),
    "there are three models": whole((3, 3), (1, 2)),
    "there is one model": whole((1, 1), (2, 2)),
}


def total_error(predictions: Array, truth: Array) -> float:
    return float(np.mean((predictions - truth) ** 2))


bias_variance.compare(
    "the squared bias",
    points=5,
    part=0,
    cases=15,
    given=GIVEN,
    examples=EXAMPLES,
    scale=total_error,
)
bias_variance.compare("the variance", points=5, part=1, given=GIVEN, scale=total_error)


@bias_variance.alternative
def by_moments(predictions: Array, truth: Array) -> Pair:
    errors = predictions - truth
    variance = float(np.mean(errors**2) - np.mean(errors.mean(axis=0) ** 2))
    return total_error(predictions, truth) - variance, variance


@bias_variance.misreading
def models_in_columns(student: Callable[..., Any], predictions: Array, truth: Array) -> Any:
    """You expect one model per column. Each row of `predictions` is a model and each column is a
    test point, so averaging over the models is averaging down a column."""
    return student(predictions.T, truth)


def biases(predictions: Array, truth: Array) -> Array:
    return np.asarray(predictions.mean(axis=0) - truth)


def with_bias(bias: Any, predictions: Array, truth: Array) -> Pair:
    return bias, bias_variance(predictions, truth)[1]


def with_variance(variance: Any, predictions: Array, truth: Array) -> Pair:
    return bias_variance(predictions, truth)[0], variance


@bias_variance.mistake
def bias_not_squared(predictions: Array, truth: Array) -> Pair:
    """You average the biases without squaring them, so that opposite signs cancel."""
    return with_bias(biases(predictions, truth).mean(), predictions, truth)


@bias_variance.mistake
def absolute_bias(predictions: Array, truth: Array) -> Pair:
    """You average the absolute biases. The decomposition needs their squares."""
    return with_bias(np.abs(biases(predictions, truth)).mean(), predictions, truth)


@bias_variance.mistake
def root_of_squared_bias(predictions: Array, truth: Array) -> Pair:
    """You take the root of the mean squared bias. Return it still squared."""
    return with_bias(np.sqrt(bias_variance(predictions, truth)[0]), predictions, truth)


@bias_variance.mistake
def squares_the_mean_bias(predictions: Array, truth: Array) -> Pair:
    """You average the bias over the test points and then square it, so that too high here cancels
    too low there. Square at each point, then average."""
    return with_bias(biases(predictions, truth).mean() ** 2, predictions, truth)


@bias_variance.mistake
def total_error_as_bias(predictions: Array, truth: Array) -> Pair:
    """Your first value is the models' whole mean squared error, which includes the variance. The
    bias compares the average model with the truth: average over the models before squaring."""
    return with_bias(total_error(predictions, truth), predictions, truth)


@bias_variance.mistake
def bias_from_overall_mean(predictions: Array, truth: Array) -> Pair:
    """Your bias uses one mean of all the predictions. Each test point has its own mean over the
    models, so give the mean an axis."""
    return with_bias(np.mean((predictions.mean() - truth) ** 2), predictions, truth)


@bias_variance.mistake
def overall_mean_throughout(predictions: Array, truth: Array) -> Pair:
    """You use one mean of all the predictions. Each test point has its own mean over the models, so
    give the mean an axis."""
    return float(np.mean((predictions.mean() - truth) ** 2)), float(predictions.var())


@bias_variance.mistake
def median_prediction(predictions: Array, truth: Array) -> Pair:
    """Your bias uses the median of the models' predictions. It is defined by their mean."""
    return with_bias(mse(truth, np.median(predictions, axis=0)), predictions, truth)


@bias_variance.mistake
def broadcast_bias(predictions: Array, truth: Array) -> Pair:
    """You compare each point's mean prediction with every point's truth, because a column and a
    flat array broadcast to a matrix. Give the two the same shape."""
    return with_bias(total_error(predictions.mean(axis=0)[:, None], truth), predictions, truth)


@bias_variance.mistake
def sample_variance(predictions: Array, truth: Array) -> Pair:
    """Your variance divides by `m - 1`, as pandas, `np.cov` and `ddof=1` do. Here it divides by
    `m`, so that it and the squared bias add up to the mean squared error."""
    m = len(predictions)
    return with_variance(bias_variance(predictions, truth)[1] * m / (m - 1), predictions, truth)


@bias_variance.mistake
def variance_across_points(predictions: Array, truth: Array) -> Pair:
    """Your variance measures how each model varies across the test points. It should measure how
    the models differ at one point, which is along the other axis."""
    return with_variance(predictions.var(axis=1).mean(), predictions, truth)


@bias_variance.mistake
def variance_of_everything(predictions: Array, truth: Array) -> Pair:
    """You take one variance of all the predictions, which includes how the curve itself varies from
    point to point. Take the variance over the models at each point, then average."""
    return with_variance(predictions.var(), predictions, truth)


@bias_variance.mistake
def variance_of_all_errors(predictions: Array, truth: Array) -> Pair:
    """You take one variance of all the errors, which includes how the bias varies from point to
    point. Take the variance over the models at each point, then average."""
    return with_variance((predictions - truth).var(), predictions, truth)


@bias_variance.mistake
def pools_all_errors(predictions: Array, truth: Array) -> Pair:
    """You pool all the errors, and take their squared mean and their variance. Work out both at
    each test point first, then average over the points."""
    return float(np.mean(predictions - truth) ** 2), float(np.var(predictions - truth))


@bias_variance.mistake
def variance_about_truth(predictions: Array, truth: Array) -> Pair:
    """Your variance measures the predictions from the truth, so it includes the bias. Measure them
    from their own mean."""
    return with_variance(total_error(predictions, truth), predictions, truth)


@bias_variance.mistake
def variance_of_mean_prediction(predictions: Array, truth: Array) -> Pair:
    """You average over the models and then take a variance across the points. Do it the other way
    round."""
    return with_variance(predictions.mean(axis=0).var(), predictions, truth)


@bias_variance.mistake
def standard_deviation(predictions: Array, truth: Array) -> Pair:
    """You average standard deviations. The variance is their square."""
    return with_variance(predictions.std(axis=0).mean(), predictions, truth)


@bias_variance.mistake
def squares_mean_deviation(predictions: Array, truth: Array) -> Pair:
    """You average the standard deviations and then square. Average the variances themselves."""
    return with_variance(predictions.std(axis=0).mean() ** 2, predictions, truth)


@bias_variance.mistake
def sums_over_models(predictions: Array, truth: Array) -> Pair:
    """Your variance adds up the squared deviations of the models and never divides by `m`."""
    variance = len(predictions) * bias_variance(predictions, truth)[1]
    return with_variance(variance, predictions, truth)


@bias_variance.mistake
def sums_over_points(predictions: Array, truth: Array) -> Pair:
    """You add up over the test points. Both values are averages over them."""
    bias, variance = bias_variance(predictions, truth)
    return len(truth) * bias, len(truth) * variance


@bias_variance.mistake
def returns_each_point(predictions: Array, truth: Array) -> tuple[Array, Array]:
    """You return a value for each test point. Average each of the two over the points."""
    return biases(predictions, truth) ** 2, predictions.var(axis=0)


@bias_variance.mistake
def returns_their_sum(predictions: Array, truth: Array) -> float:
    """You return the sum of the squared bias and the variance. Return the two as a pair."""
    return total_error(predictions, truth)
