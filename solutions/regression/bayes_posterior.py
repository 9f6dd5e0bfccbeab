from collections.abc import Callable

import numpy as np
from numpy.random import Generator

from autograder import Array, exercise

from .. import datasets, designs
from ..conventions import add_data_conventions
from ..datasets import Arguments, Completion, by_hand, log_uniform, over, penalty, problems
from ..repeats import with_repeats

Posterior = tuple[Array, Array]


@exercise
def bayes_posterior(X: Array, y: Array, alpha: float, beta: float) -> Posterior:
    cov = np.linalg.inv(alpha * np.eye(X.shape[1]) + beta * X.T @ X)
    return beta * cov @ X.T @ y, cov


Precisions = Callable[[Generator, Array], tuple[float, float]]


def precisions(beta: float = 1.0, low: float = 1e-4, high: float = 1.0) -> Precisions:
    def draw(rng: Generator, X: Array) -> tuple[float, float]:
        drawn = log_uniform(rng, beta / 20, beta * 20)
        return float(f"{drawn * penalty(rng, X, low, high):.3g}"), drawn

    return draw


def posterior_case(draw: Precisions, size: float = 1.0) -> Completion:
    def complete(rng: Generator, X: Array) -> Arguments | None:
        y, (alpha, beta) = datasets.targets(rng, X, size), draw(rng, X)
        is_fair = alpha != beta and datasets.ridge_is_stable(X, y, alpha / beta)
        return (X, y, alpha, beta) if is_fair else None

    return complete


integers = posterior_case(lambda rng, X: (datasets.small_integer(rng), datasets.small_integer(rng)))
GIVEN = over(designs.FULL_RANK | designs.RANK_DEFICIENT, posterior_case(precisions())) | {
    **with_repeats(posterior_case(precisions())),
    "alpha and beta are integers": problems(designs.tall, integers),
    "alpha is an integer": problems(designs.tall, posterior_case(lambda rng, X: (3, 0.37))),
    "beta is an integer": problems(designs.tall, posterior_case(lambda rng, X: (0.37, 3))),
    "X is wide and the precisions are integers": problems(designs.wide(), integers),
    "the precisions are tiny": problems(designs.tall, posterior_case(precisions(1e-7))),
    "the precisions are huge": problems(designs.tall, posterior_case(precisions(1e6))),
    "the prior is weak": problems(designs.collinear(), posterior_case(precisions(1, 5e-7, 5e-6))),
    "the prior is strong": problems(designs.tall, posterior_case(precisions(1, 1e3, 1e5))),
    "y is tiny": problems(designs.tall, posterior_case(precisions(), size=1e-6)),
    "y is huge": problems(designs.tall, posterior_case(precisions(), size=1e7)),
}
EXAMPLES = by_hand(designs.SMALL_FULL_RANK | designs.SMALL_RANK_DEFICIENT, integers) | by_hand(
    {"beta is a fraction": designs.whole}, posterior_case(lambda rng, X: (2, 0.25))
)

bayes_posterior.compare(
    "the mean",
    points=5,
    part=0,
    given=GIVEN,
    examples=EXAMPLES,
    cases=len(GIVEN),
    scale=datasets.weight_scale,
)
bayes_posterior.compare("the covariance", points=5, part=1, given=GIVEN, scale=0)


@bayes_posterior.alternative
def woodbury(X: Array, y: Array, alpha: float, beta: float) -> Posterior:
    gain = np.linalg.solve(X @ X.T + alpha / beta * np.eye(len(X)), X).T
    return gain @ y, (np.eye(X.shape[1]) - gain @ X) / alpha


@bayes_posterior.alternative
def one_row_at_a_time(X: Array, y: Array, alpha: float, beta: float) -> Posterior:
    mean, cov = np.zeros(X.shape[1]), np.eye(X.shape[1]) / alpha
    for x, target in zip(X, y, strict=True):
        gain = cov @ x / (1 / beta + x @ cov @ x)
        mean, cov = mean + gain * (target - x @ mean), cov - np.outer(gain, x @ cov)
    return mean, cov


add_data_conventions(bayes_posterior)


def from_covariance(cov: Array, X: Array, y: Array, beta: float) -> Posterior:
    return beta * cov @ X.T @ y, cov


def precision(X: Array, alpha: float, beta: float) -> Array:
    return np.asarray(alpha * np.eye(X.shape[1]) + beta * X.T @ X)


@bayes_posterior.mistake
def precisions_swapped(X: Array, y: Array, alpha: float, beta: float) -> Posterior:
    """You swap the two precisions: `alpha` belongs to the prior and `beta` to the noise."""
    return bayes_posterior(X, y, beta, alpha)


@bayes_posterior.mistake
def variances_for_precisions(X: Array, y: Array, alpha: float, beta: float) -> Posterior:
    """You treat `alpha` and `beta` as variances. They are precisions, which are one over the
    variances."""
    return bayes_posterior(X, y, 1 / alpha, 1 / beta)


@bayes_posterior.mistake
def prior_variance_for_precision(X: Array, y: Array, alpha: float, beta: float) -> Posterior:
    """You use `1 / alpha` where `alpha` belongs. Precisions add, so the sum needs the prior's
    precision, not its covariance."""
    return bayes_posterior(X, y, 1 / alpha, beta)


@bayes_posterior.mistake
def noise_variance_for_precision(X: Array, y: Array, alpha: float, beta: float) -> Posterior:
    """You use `1 / beta` where `beta` belongs. It is the noise's precision, not its variance."""
    return bayes_posterior(X, y, alpha, 1 / beta)


@bayes_posterior.mistake
def mean_without_beta(X: Array, y: Array, alpha: float, beta: float) -> Posterior:
    """The mean is missing its factor `beta`. The noise precision weights the data in the mean as
    well as in the covariance."""
    mean, cov = bayes_posterior(X, y, alpha, beta)
    return mean / beta, cov


@bayes_posterior.mistake
def returns_precision(X: Array, y: Array, alpha: float, beta: float) -> Posterior:
    """You return the posterior precision. The covariance is its inverse."""
    mean, cov = bayes_posterior(X, y, alpha, beta)
    return mean, np.linalg.inv(cov)


@bayes_posterior.mistake
def covariance_in_ridge_form(X: Array, y: Array, alpha: float, beta: float) -> Posterior:
    """Your covariance is `beta` times too large. The ridge form with penalty `alpha / beta` gives
    the right mean, because `beta` cancels there, but it does not cancel in the covariance."""
    mean, cov = bayes_posterior(X, y, alpha, beta)
    return mean, beta * cov


@bayes_posterior.mistake
def returns_mean_only(X: Array, y: Array, alpha: float, beta: float) -> Array:
    """You return only the mean. The posterior is the pair `(mean, cov)`."""
    return bayes_posterior(X, y, alpha, beta)[0]


@bayes_posterior.mistake
def returns_variances(X: Array, y: Array, alpha: float, beta: float) -> Posterior:
    """You return only the diagonal of the covariance. The whole d-by-d matrix is asked for."""
    mean, cov = bayes_posterior(X, y, alpha, beta)
    return mean, np.diag(cov)


@bayes_posterior.mistake
def diagonal_covariance(X: Array, y: Array, alpha: float, beta: float) -> Posterior:
    """Your covariance is zero off the diagonal. The data makes the weights correlated, even though
    the prior does not."""
    mean, cov = bayes_posterior(X, y, alpha, beta)
    return mean, np.diag(np.diag(cov))


@bayes_posterior.mistake
def mean_is_least_squares(X: Array, y: Array, alpha: float, beta: float) -> Posterior:
    """Your mean is the maximum-likelihood fit. The prior also pulls the mean towards zero."""
    return np.linalg.lstsq(X, y)[0], bayes_posterior(X, y, alpha, beta)[1]


@bayes_posterior.mistake
def mean_uses_precision(X: Array, y: Array, alpha: float, beta: float) -> Posterior:
    """Your mean multiplies by the posterior precision, where it needs the covariance."""
    return beta * precision(X, alpha, beta) @ X.T @ y, bayes_posterior(X, y, alpha, beta)[1]


@bayes_posterior.mistake
def never_inverts(X: Array, y: Array, alpha: float, beta: float) -> Posterior:
    """You never invert the posterior precision, and use it as if it were the covariance."""
    return from_covariance(precision(X, alpha, beta), X, y, beta)


@bayes_posterior.mistake
def covariance_without_beta(X: Array, y: Array, alpha: float, beta: float) -> Posterior:
    """In the covariance, XᵀX is missing its factor `beta`. Less noise should leave less
    uncertainty."""
    return from_covariance(bayes_posterior(X, y, alpha, 1)[1], X, y, beta)


@bayes_posterior.mistake
def alpha_on_every_entry(X: Array, y: Array, alpha: float, beta: float) -> Posterior:
    """You add `alpha` to every entry of the matrix. The prior's precision is on the diagonal
    only."""
    return from_covariance(np.linalg.inv(alpha + beta * X.T @ X), X, y, beta)


@bayes_posterior.mistake
def elementwise_inverse(X: Array, y: Array, alpha: float, beta: float) -> Posterior:
    """`1 / A` and `A ** -1` take the reciprocal of each entry. That is not the matrix inverse."""
    return from_covariance(1 / precision(X, alpha, beta), X, y, beta)


@bayes_posterior.mistake
def adds_covariances(X: Array, y: Array, alpha: float, beta: float) -> Posterior:
    """You invert the two terms separately. The inverse of a sum is not the sum of the inverses:
    precisions add, covariances do not."""
    cov = np.eye(X.shape[1]) / alpha + np.linalg.inv(beta * X.T @ X)
    return from_covariance(cov, X, y, beta)


@bayes_posterior.mistake
def first_weight_has_no_prior(X: Array, y: Array, alpha: float, beta: float) -> Posterior:
    """You leave the first weight out of the prior, as if it were an intercept. The prior covers
    every weight."""
    prior = alpha * np.diag(np.arange(X.shape[1]) > 0)
    return from_covariance(np.linalg.inv(prior + beta * X.T @ X), X, y, beta)


@bayes_posterior.mistake
def ignores_prior(X: Array, y: Array, alpha: float, beta: float) -> Posterior:
    """`alpha` has no effect: you leave out the prior, and return the maximum-likelihood fit."""
    return bayes_posterior(X, y, 0.0, beta)


@bayes_posterior.mistake
def thin_svd(X: Array, y: Array, alpha: float, beta: float) -> Posterior:
    """For wide `X`, your covariance leaves out the directions that the data never sees, as a thin
    SVD does. In those directions the prior's variance remains."""
    _, s, Vt = np.linalg.svd(X, full_matrices=False)
    return from_covariance(Vt.T / (alpha + beta * s**2) @ Vt, X, y, beta)


@bayes_posterior.mistake
def drops_unseen_directions(X: Array, y: Array, alpha: float, beta: float) -> Posterior:
    """Your covariance leaves out the directions in which XᵀX is zero. The data says nothing about
    them, so the prior's variance remains there."""
    mean, cov = bayes_posterior(X, y, alpha, beta)
    return mean, np.linalg.pinv(X) @ X @ cov


@bayes_posterior.mistake
def through_least_squares(X: Array, y: Array, alpha: float, beta: float) -> Posterior:
    """You go through the inverse of XᵀX, which does not exist when `X` is wide or its columns are
    dependent. The posterior does exist, because the prior is added before inverting."""
    data_cov = np.linalg.inv(beta * X.T @ X)
    gain = np.linalg.inv(np.eye(X.shape[1]) + alpha * data_cov)
    return from_covariance(gain @ data_cov, X, y, beta)
