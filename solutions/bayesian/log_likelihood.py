import math
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.random import Generator

from autograder import Array, exercise

from .. import datasets, designs
from ..datasets import Arguments, Completion, by_hand, log_uniform, over, problems


@exercise
def log_likelihood(X: Array, y: Array, w: Array, sigma: float) -> float:
    return len(y) * log_peak(sigma) - misfit(X, y, w, sigma)


def log_peak(sigma: float) -> float:
    """The log-density of a residual of zero."""
    return -math.log(2 * math.pi * sigma**2) / 2


def misfit(X: Array, y: Array, w: Array, sigma: float) -> float:
    return float(np.sum((y - X @ w) ** 2) / (2 * sigma**2))


def likelihood_case(size: float = 1.0, error: float = 1.0, signal: float = 3.0) -> Completion:
    """`sigma` is about `size`. The residuals are `error` times that, and the fit `signal` times."""

    def complete(rng: Generator, X: Array) -> Arguments:
        sigma = log_uniform(rng, size / 4, size * 4)
        w = signal * sigma * rng.normal(size=X.shape[1]) / np.sqrt(np.mean(X**2))
        return X, X @ w + error * sigma * (0.5 + rng.normal(size=len(X))), w, sigma

    return complete


def integers(rng: Generator, X: Array) -> Arguments:
    w = rng.choice([-1.0, 1.0, 2.0], size=X.shape[1])
    return X, datasets.targets(rng, X), w, datasets.small_integer(rng)


def size_of_terms(X: Array, y: Array, w: Array, sigma: float) -> float:
    return len(y) * (1 + abs(log_peak(sigma))) + float(y @ y) / sigma**2


SHAPES = {
    kind: (designs.FULL_RANK | designs.RANK_DEFICIENT)[kind]
    for kind in [
        "X is tall",
        "X is square",
        "X is wide",
        "X has one row",
        "X has one column",
        "X has a column of ones",
        "X is tiny",
        "X is huge",
    ]
}

log_likelihood.compare(
    "the value",
    points=10,
    cases=36,
    scale=size_of_terms,
    given=over(SHAPES, likelihood_case())
    | {
        "sigma is an integer": problems(designs.tall, integers),
        "there are repeated rows": problems(designs.repeated_rows(designs.whole), integers),
        "w is zero": problems(designs.tall, likelihood_case(signal=0)),
        "w fits exactly": problems(designs.tall, likelihood_case(error=0)),
        "w fits badly": problems(designs.tall, likelihood_case(error=8)),
        "w fits so badly that each density underflows": problems(
            designs.tall, likelihood_case(error=100)
        ),
        "y is far larger than the noise": problems(designs.offset, likelihood_case(signal=300)),
        "sigma is tiny": problems(designs.tall, likelihood_case(size=1e-6)),
        "sigma is huge": problems(designs.tall, likelihood_case(size=1e6)),
        "there are so many rows that the likelihood underflows": problems(
            designs.tall, likelihood_case(size=300), extra_rows=(150, 170)
        ),
    },
    examples=by_hand(
        {
            "X is tall": designs.whole,
            "X has one column": designs.one_column(designs.whole),
            "X has one row": designs.one_row(designs.whole),
        },
        integers,
    ),
)


@log_likelihood.alternative
def expanded(X: Array, y: Array, w: Array, sigma: float) -> float:
    squares = y @ y - 2 * w @ X.T @ y + w @ X.T @ X @ w
    return float(-len(y) * np.log(sigma * np.sqrt(2 * np.pi)) - squares / 2 / sigma**2)


@log_likelihood.misreading
def observations_in_columns(student: Callable[..., Any], X: Array, *rest: Any) -> Any:
    """Your formula expects one observation per column, as some course notes do. Here each row of
    `X` is an observation, so `X` and its transpose trade places."""
    return student(X.T, *rest)


@log_likelihood.mistake
def negative_log_likelihood(X: Array, y: Array, w: Array, sigma: float) -> float:
    """You return the negative log-likelihood, which is the loss that one minimises. The
    log-likelihood itself falls as the residuals grow."""
    return -log_likelihood(X, y, w, sigma)


@log_likelihood.mistake
def constants_dropped(X: Array, y: Array, w: Array, sigma: float) -> float:
    """You keep only the exponent. The factor in front of it does not matter when maximising over
    `w`, but it is part of the log-likelihood."""
    return -misfit(X, y, w, sigma)


@log_likelihood.mistake
def two_pi_dropped(X: Array, y: Array, w: Array, sigma: float) -> float:
    """The term with 2π is missing. Many notes drop it as a constant, but here constants count."""
    return log_likelihood(X, y, w, sigma) + len(y) * math.log(2 * math.pi) / 2


@log_likelihood.mistake
def log_sigma_dropped(X: Array, y: Array, w: Array, sigma: float) -> float:
    """The factor in front of the exponential depends on `sigma` too: a wider Gaussian has a lower
    peak. That term is missing."""
    return log_likelihood(X, y, w, sigma) + len(y) * math.log(sigma)


@log_likelihood.mistake
def constant_counted_once(X: Array, y: Array, w: Array, sigma: float) -> float:
    """You count the factor in front of the exponential once. Each of the `n` rows brings one."""
    return log_peak(sigma) - misfit(X, y, w, sigma)


@log_likelihood.mistake
def constant_counted_per_column(X: Array, y: Array, w: Array, sigma: float) -> float:
    """You count the factor in front of the exponential once per weight. There is one per row."""
    return len(w) * log_peak(sigma) - misfit(X, y, w, sigma)


@log_likelihood.mistake
def constant_counted_n_squared(X: Array, y: Array, w: Array, sigma: float) -> float:
    """You multiply the constant by `n` and then add it once for each row as well."""
    return len(y) ** 2 * log_peak(sigma) - misfit(X, y, w, sigma)


@log_likelihood.mistake
def constant_has_wrong_sign(X: Array, y: Array, w: Array, sigma: float) -> float:
    """Your constant term has the wrong sign. The density is divided by the root, and dividing
    subtracts a logarithm."""
    return -len(y) * log_peak(sigma) - misfit(X, y, w, sigma)


@log_likelihood.mistake
def exponent_has_wrong_sign(X: Array, y: Array, w: Array, sigma: float) -> float:
    """Your squared residuals have the wrong sign. A worse fit should be less likely."""
    return len(y) * log_peak(sigma) + misfit(X, y, w, sigma)


@log_likelihood.mistake
def root_forgotten(X: Array, y: Array, w: Array, sigma: float) -> float:
    """Your constant term is twice too large. The square root in the density becomes a ½ in front of
    the logarithm."""
    return 2 * len(y) * log_peak(sigma) - misfit(X, y, w, sigma)


@log_likelihood.mistake
def root_misses_two_pi(X: Array, y: Array, w: Array, sigma: float) -> float:
    """You take the root of the variance but not of 2π. The square root covers both."""
    return -len(y) * math.log(2 * math.pi * sigma) - misfit(X, y, w, sigma)


@log_likelihood.mistake
def exponent_not_halved(X: Array, y: Array, w: Array, sigma: float) -> float:
    """Your squared residuals count double. The 2 in the exponent's denominator is missing."""
    return len(y) * log_peak(sigma) - 2 * misfit(X, y, w, sigma)


@log_likelihood.mistake
def sigma_as_variance(X: Array, y: Array, w: Array, sigma: float) -> float:
    """You treat `sigma` as the noise's variance. It is the standard deviation."""
    return log_likelihood(X, y, w, math.sqrt(sigma))


@log_likelihood.mistake
def variance_as_scale(X: Array, y: Array, w: Array, sigma: float) -> float:
    """You use the variance where a standard deviation belongs. SciPy's `norm` takes the standard
    deviation as its `scale`."""
    return log_likelihood(X, y, w, sigma**2)


@log_likelihood.mistake
def sigma_not_squared_in_constant(X: Array, y: Array, w: Array, sigma: float) -> float:
    """In the constant term you have `sigma` under the root, where the variance belongs."""
    return len(y) * log_peak(math.sqrt(sigma)) - misfit(X, y, w, sigma)


@log_likelihood.mistake
def sigma_not_squared_in_exponent(X: Array, y: Array, w: Array, sigma: float) -> float:
    """You divide the squared residuals by `sigma`, where the variance belongs."""
    return len(y) * log_peak(sigma) - sigma * misfit(X, y, w, sigma)


@log_likelihood.mistake
def multiplies_by_variance(X: Array, y: Array, w: Array, sigma: float) -> float:
    """You multiply the squared residuals by the variance. Python reads `a / 2 * b` as
    `(a / 2) * b`, so a denominator needs brackets."""
    return len(y) * log_peak(sigma) - misfit(X, y, w, 1 / sigma)


@log_likelihood.mistake
def residuals_not_scaled(X: Array, y: Array, w: Array, sigma: float) -> float:
    """You never divide the squared residuals by the variance. A residual is large or small only in
    comparison with the noise."""
    return len(y) * log_peak(sigma) - misfit(X, y, w, 1)


@log_likelihood.mistake
def mean_log_likelihood(X: Array, y: Array, w: Array, sigma: float) -> float:
    """You average over the rows. The logarithm of a product is the sum of the logarithms."""
    return log_likelihood(X, y, w, sigma) / len(y)


@log_likelihood.mistake
def mean_squared_residual(X: Array, y: Array, w: Array, sigma: float) -> float:
    """You use the mean of the squared residuals. Each row adds its own, so they are summed."""
    return len(y) * log_peak(sigma) - misfit(X, y, w, sigma) / len(y)


@log_likelihood.mistake
def norm_not_squared(X: Array, y: Array, w: Array, sigma: float) -> float:
    """You use the norm of the residuals, which is the root of their sum of squares. Square it."""
    return len(y) * log_peak(sigma) - float(np.linalg.norm(y - X @ w)) / (2 * sigma**2)


@log_likelihood.mistake
def squares_the_sum(X: Array, y: Array, w: Array, sigma: float) -> float:
    """You add up the residuals and then square, so opposite signs cancel. Square each one first."""
    return len(y) * log_peak(sigma) - float(np.sum(y - X @ w) ** 2) / (2 * sigma**2)


@log_likelihood.mistake
def broadcast_residuals(X: Array, y: Array, w: Array, sigma: float) -> float:
    """You subtract a flat array and a column, which broadcasts to a matrix of every prediction
    against every target. Give the predictions and `y` the same shape."""
    return len(y) * log_peak(sigma) - misfit(X, y[:, None], w, sigma)


@log_likelihood.mistake
def refits_the_weights(X: Array, y: Array, w: Array, sigma: float) -> float:
    """You fit weights of your own. Evaluate the likelihood of the `w` that you are given."""
    return log_likelihood(X, y, np.linalg.lstsq(X, y)[0], sigma)


@log_likelihood.mistake
def estimates_sigma(X: Array, y: Array, w: Array, sigma: float) -> float:
    """You estimate the noise from the residuals. Use the `sigma` that you are given."""
    return log_likelihood(X, y, w, math.sqrt(np.mean((y - X @ w) ** 2)))


for base in (2, 10):

    @log_likelihood.mistake
    def wrong_base(X: Array, y: Array, w: Array, sigma: float, base: int = base) -> float:
        """You take logarithms to base 2 or 10. Use the natural one, which undoes `exp`."""
        return log_likelihood(X, y, w, sigma) / math.log(base)

    @log_likelihood.mistake
    def constant_in_wrong_base(
        X: Array, y: Array, w: Array, sigma: float, base: int = base
    ) -> float:
        """Your constant term has a logarithm to base 2 or 10. Use the natural one."""
        return len(y) * log_peak(sigma) / math.log(base) - misfit(X, y, w, sigma)


@log_likelihood.mistake
def returns_each_row(X: Array, y: Array, w: Array, sigma: float) -> Array:
    """You return the log-density of each row. The answer is one number, their sum."""
    return np.asarray(log_peak(sigma) - (y - X @ w) ** 2 / (2 * sigma**2))


@log_likelihood.mistake
def no_logarithm(X: Array, y: Array, w: Array, sigma: float) -> float:
    """You return the likelihood itself, not its logarithm."""
    return float(np.exp(log_likelihood(X, y, w, sigma)))


@log_likelihood.mistake
def sums_the_densities(X: Array, y: Array, w: Array, sigma: float) -> float:
    """You add the rows' densities and then take the logarithm. Independent rows multiply their
    densities, so it is the logarithms that add."""
    return float(np.logaddexp.reduce(returns_each_row(X, y, w, sigma)))


@log_likelihood.symptom
def underflows(got: float, want: float, X: Array, y: Array, w: Array, sigma: float) -> bool:
    """You are right except where the likelihood is extremely small. Worked out before the
    logarithm, it is too small for a float and becomes zero, and a constant that guards against that
    changes the answer. Take the logarithm on paper, so that no `exp` or long product is left."""
    return want < -700
