from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.random import Generator

from autograder import Array, exercise

from .. import datasets, designs
from ..datasets import Arguments, Completion, by_hand, log_uniform, over, problems
from . import gaussians
from .gaussians import Covariance, correlated

Pair = tuple[Array, Array]


@exercise
def predictive(X_new: Array, mean: Array, cov: Array, beta: float) -> Pair:
    return X_new @ mean, 1 / beta + from_weights(X_new, cov)


def from_weights(X_new: Array, cov: Array) -> Array:
    """The variance that comes from not knowing the weights."""
    return np.asarray(np.sum(X_new @ cov * X_new, axis=1))


def predictive_case(draw: Covariance, noise: float = 1.0, signal: float = 3.0) -> Completion:
    """The noise's variance is about `noise` times that from the weights, so that both show."""

    def complete(rng: Generator, X: Array) -> Arguments:
        cov = draw(rng, X.shape[1])
        beta = 1 / (noise * from_weights(X, cov).mean())
        mean = signal * np.sqrt(np.diag(cov)) * rng.normal(size=len(cov))
        return X, mean, cov, log_uniform(rng, beta / 3, beta * 3)

    return complete


def integers(rng: Generator, X: Array) -> Arguments:
    mean = rng.choice([-1.0, 1.0, 2.0, 3.0], size=X.shape[1])
    return X, mean, gaussians.whole(rng, X.shape[1]), int(rng.choice([2, 4, 5]))


def with_integer_beta(rng: Generator, X: Array) -> Arguments:
    X, mean, cov, beta = integers(rng, X)
    return X, 0.7 * mean, 0.3 * cov, beta


SHAPES = {
    "X_new is tall": designs.tall,
    "X_new is square": designs.square(),
    "X_new is wide": designs.wide(),
    "X_new has one row": designs.one_row(),
    "X_new has one column": designs.one_column(),
    "X_new is a single number": designs.one_row(designs.one_column()),
    "X_new has a column of ones": designs.constant_column(),
    "X_new has repeated rows": designs.repeated_rows(),
    "X_new has a row of zeros": lambda rng, n, d: np.insert(designs.tall(rng, n, d), 1, 0, axis=0),
    "X_new has many rows": designs.shaped(designs.tall, lambda n, d: (130 + n, d)),
    "X_new is tiny": designs.scaled(1e-4),
    "X_new is huge": designs.scaled(1e4),
}
GIVEN = over(SHAPES, predictive_case(correlated())) | {
    "beta is an integer": problems(designs.tall, with_integer_beta),
    "all the values are whole numbers": problems(designs.whole, integers),
    "cov is diagonal": problems(designs.tall, predictive_case(gaussians.diagonal)),
    "cov is almost singular": problems(designs.tall, predictive_case(correlated(1e-5, 1e6))),
    "cov is tiny": problems(designs.tall, predictive_case(correlated(1e-12))),
    "cov is huge": problems(designs.tall, predictive_case(correlated(1e10))),
    "the mean is zero": problems(designs.tall, predictive_case(correlated(), signal=0)),
    "the noise is slight": problems(designs.tall, predictive_case(correlated(), noise=1e-4)),
    "the noise dominates": problems(designs.tall, predictive_case(correlated(), noise=1e4)),
}
EXAMPLES = by_hand(
    {
        "X_new is tall": designs.whole,
        "X_new is square": designs.square(designs.whole),
        "X_new has one row": designs.one_row(designs.whole),
        "X_new has one column": designs.one_column(designs.whole),
    },
    integers,
)


def mean_scale(X_new: Array, mean: Array, cov: Array, beta: float) -> float:
    return float(np.sqrt(datasets.top_eigenvalue(X_new) * (mean @ mean + np.trace(cov))))


predictive.compare(
    "the means", points=4, part=0, cases=21, given=GIVEN, examples=EXAMPLES, scale=mean_scale
)
predictive.compare("the variances", points=6, part=1, given=GIVEN, scale=0)


@predictive.alternative
def by_cholesky(X_new: Array, mean: Array, cov: Array, beta: float) -> Pair:
    return X_new @ mean, 1 / beta + np.sum((X_new @ np.linalg.cholesky(cov)) ** 2, axis=1)


@predictive.misreading
def observations_in_columns(student: Callable[..., Any], X_new: Array, *rest: Any) -> Any:
    """Your formula expects each point as a column, as the textbook's single `x` is. Here each row
    of `X_new` is a point, so `X_new` and its transpose trade places."""
    return student(X_new.T, *rest)


@predictive.mistake
def noise_left_out(X_new: Array, mean: Array, cov: Array, beta: float) -> Pair:
    """Your variance leaves out the noise. It is the uncertainty of the fitted curve, which gives a
    confidence interval for the mean. A new target scatters around that curve as well."""
    return predictive(X_new, mean, cov, np.inf)


@predictive.mistake
def noise_only(X_new: Array, mean: Array, cov: Array, beta: float) -> Pair:
    """Your variance is the noise alone. The weights are uncertain too, and how much that matters
    depends on the row."""
    return predictive(X_new, mean, 0 * cov, beta)


@predictive.mistake
def beta_as_variance(X_new: Array, mean: Array, cov: Array, beta: float) -> Pair:
    """You add `beta` as if it were the noise's variance. It is a precision: the larger it is, the
    less noise there is."""
    return predictive(X_new, mean, cov, 1 / beta)


@predictive.mistake
def beta_squared(X_new: Array, mean: Array, cov: Array, beta: float) -> Pair:
    """You square `beta`. A precision is already one over a variance."""
    return predictive(X_new, mean, cov, beta**2)


@predictive.mistake
def noise_as_deviation(X_new: Array, mean: Array, cov: Array, beta: float) -> Pair:
    """You add the noise's standard deviation to a variance. It is variances that add."""
    return predictive(X_new, mean, cov, beta**0.5)


@predictive.mistake
def subtracts_the_noise(X_new: Array, mean: Array, cov: Array, beta: float) -> Pair:
    """You subtract the noise's variance. Independent sources of uncertainty add."""
    return predictive(X_new, mean, cov, -beta)


@predictive.mistake
def misplaced_bracket(X_new: Array, mean: Array, cov: Array, beta: float) -> Pair:
    """You take one over the whole sum. Only `beta` is inverted: check your brackets."""
    return X_new @ mean, 1 / (beta + from_weights(X_new, cov))


@predictive.mistake
def noise_scales_the_covariance(X_new: Array, mean: Array, cov: Array, beta: float) -> Pair:
    """You divide both terms by `beta`, as in the classical formula `σ²(1 + xᵀ(XᵀX)⁻¹x)`. `cov`
    already allows for the noise."""
    return predictive(X_new, mean, cov / beta, beta)


@predictive.mistake
def noise_added_per_column(X_new: Array, mean: Array, cov: Array, beta: float) -> Pair:
    """You add the noise inside the sum over the columns, so it counts `d` times."""
    return predictive(X_new, mean, cov, beta / len(mean))


@predictive.mistake
def standard_deviation(X_new: Array, mean: Array, cov: Array, beta: float) -> Pair:
    """You return standard deviations where variances are wanted."""
    means, variances = predictive(X_new, mean, cov, beta)
    return means, np.sqrt(variances)


@predictive.mistake
def inverts_the_covariance(X_new: Array, mean: Array, cov: Array, beta: float) -> Pair:
    """You invert `cov`. It is the posterior's covariance, so it has been inverted already."""
    return predictive(X_new, mean, np.linalg.inv(cov), beta)


@predictive.mistake
def ignores_correlation(X_new: Array, mean: Array, cov: Array, beta: float) -> Pair:
    """You use only the diagonal of `cov`. The weights are correlated, so the cross terms count."""
    return predictive(X_new, mean, np.diag(np.diag(cov)), beta)


@predictive.mistake
def covariance_applied_twice(X_new: Array, mean: Array, cov: Array, beta: float) -> Pair:
    """You take the squared length of `cov` times the row, which has `cov` in it twice. It belongs
    once, between the row and itself."""
    return predictive(X_new, mean, cov @ cov, beta)


@predictive.mistake
def cholesky_transposed(X_new: Array, mean: Array, cov: Array, beta: float) -> Pair:
    """Your Cholesky factor is the wrong way round. NumPy returns the lower one and SciPy the upper,
    and `LᵀL` is not `LLᵀ`."""
    root = np.linalg.cholesky(cov)
    return predictive(X_new, mean, root.T @ root, beta)


@predictive.mistake
def row_used_once(X_new: Array, mean: Array, cov: Array, beta: float) -> Pair:
    """You multiply `cov` by the row on one side only. A quadratic form has the row on both."""
    return X_new @ mean, 1 / beta + np.sum(X_new @ cov, axis=1)


@predictive.mistake
def full_covariance(X_new: Array, mean: Array, cov: Array, beta: float) -> Pair:
    """You return an `n × n` matrix, which pairs every row with every other. A row's variance pairs
    it only with itself, which is the diagonal."""
    return X_new @ mean, 1 / beta + X_new @ cov @ X_new.T


@predictive.mistake
def joint_covariance(X_new: Array, mean: Array, cov: Array, beta: float) -> Pair:
    """You return the joint covariance of all the new targets. Only their variances are wanted."""
    return X_new @ mean, np.eye(len(X_new)) / beta + X_new @ cov @ X_new.T


@predictive.mistake
def row_sums_for_diagonal(X_new: Array, mean: Array, cov: Array, beta: float) -> Pair:
    """You sum each row of the `n × n` matrix, which mixes in the other points. A row's variance is
    only the entry on the diagonal."""
    return X_new @ mean, 1 / beta + X_new @ cov @ X_new.sum(axis=0)


@predictive.mistake
def sums_over_rows(X_new: Array, mean: Array, cov: Array, beta: float) -> Pair:
    """You sum along the wrong axis, which gives one value per column. There is one per row."""
    return X_new @ mean, 1 / beta + np.sum(X_new @ cov * X_new, axis=0)


@predictive.mistake
def one_variance_for_all(X_new: Array, mean: Array, cov: Array, beta: float) -> Pair:
    """You add up over all the rows, as a trace or a sum with no axis does. Each row has a variance
    of its own."""
    return X_new @ mean, 1 / beta + from_weights(X_new, cov).sum(keepdims=True)


@predictive.mistake
def averages_over_columns(X_new: Array, mean: Array, cov: Array, beta: float) -> Pair:
    """You average over the columns in the quadratic form. A dot product is a sum."""
    return predictive(X_new, mean, cov / len(mean), beta)


@predictive.mistake
def elementwise_mean(X_new: Array, mean: Array, cov: Array, beta: float) -> Pair:
    """`*` multiplies entry by entry, and leaves a matrix. Each mean is a dot product."""
    return X_new * mean, predictive(X_new, mean, cov, beta)[1]


@predictive.mistake
def returns_weights(X_new: Array, mean: Array, cov: Array, beta: float) -> Pair:
    """You hand back `mean`, which holds the weights. Return what they predict at each row."""
    return mean, predictive(X_new, mean, cov, beta)[1]


@predictive.mistake
def pair_for_each_row(X_new: Array, mean: Array, cov: Array, beta: float) -> Array:
    """You return a pair for each row. Return one pair: all the means, and all the variances."""
    return np.column_stack(predictive(X_new, mean, cov, beta))
