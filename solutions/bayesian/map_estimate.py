from collections.abc import Callable
from functools import partial

import numpy as np
from numpy.random import Generator

from autograder import Array, exercise

from .. import datasets, designs
from ..conventions import add_weight_conventions
from ..datasets import Arguments, Completion, by_hand, log_uniform, over, penalty, problems
from ..regression.fit_ridge import fit_ridge
from ..repeats import with_repeats


@exercise
def map_estimate(X: Array, y: Array, sigma: float, gamma: float) -> Array:
    return fit_ridge(X, y, sigma**2 / gamma**2)


Deviations = Callable[[Generator, Array], tuple[float, float]]


def deviations(noise: float = 1.0, low: float = 1e-4, high: float = 1.0) -> Deviations:
    def draw(rng: Generator, X: Array) -> tuple[float, float]:
        sigma = log_uniform(rng, noise / 5, noise * 5)
        return sigma, float(f"{sigma / penalty(rng, X, low, high) ** 0.5:.3g}")

    return draw


def map_case(draw: Deviations, size: float = 1.0) -> Completion:
    def complete(rng: Generator, X: Array) -> Arguments | None:
        y, (sigma, gamma) = datasets.targets(rng, X, size), draw(rng, X)
        is_fair = sigma != gamma and datasets.ridge_is_stable(X, y, sigma**2 / gamma**2)
        return (X, y, sigma, gamma) if is_fair else None

    return complete


integers = map_case(lambda rng, X: (datasets.small_integer(rng), datasets.small_integer(rng)))
weak_prior = map_case(deviations(low=5e-7, high=5e-6))
tall = partial(problems, designs.tall)

map_estimate.compare(
    "X is tall",
    points=7,
    cases=26,
    scale=datasets.weight_scale,
    given=over(designs.FULL_RANK, map_case(deviations()), full_rank=True)
    | with_repeats(map_case(deviations()))
    | {
        "sigma and gamma are integers": tall(integers),
        "all the values are whole numbers": problems(designs.whole, integers),
        "gamma is an integer": tall(map_case(lambda rng, X: (1.7, 3))),
        "the prior is wide": problems(designs.conditioned(300, 900), weak_prior),
        "the prior is narrow": tall(map_case(deviations(low=1e3, high=1e5))),
        "y, sigma and gamma are tiny": tall(map_case(deviations(1e-6), size=1e-6)),
        "y, sigma and gamma are huge": tall(map_case(deviations(1e6), size=1e6)),
    },
    examples=by_hand(designs.SMALL_FULL_RANK, integers, full_rank=True),
)
map_estimate.compare(
    "X is collinear or wide",
    points=3,
    cases=13,
    scale=datasets.weight_scale,
    given=over(designs.RANK_DEFICIENT, map_case(deviations()), full_rank=False)
    | {
        "X is wide, and sigma and gamma are integers": problems(designs.wide(), integers),
        "X is collinear and the prior is wide": problems(designs.collinear(), weak_prior),
    },
    examples=by_hand(designs.SMALL_RANK_DEFICIENT, integers, full_rank=False),
)


@map_estimate.alternative
def posterior_mean(X: Array, y: Array, sigma: float, gamma: float) -> Array:
    cov = np.linalg.inv(X.T @ X / sigma**2 + np.eye(X.shape[1]) / gamma**2)
    return np.asarray(cov @ X.T @ y / sigma**2)


@map_estimate.alternative
def prior_as_extra_rows(X: Array, y: Array, sigma: float, gamma: float) -> Array:
    rows = np.vstack([X / sigma, np.eye(X.shape[1]) / gamma])
    return np.asarray(np.linalg.lstsq(rows, np.append(y / sigma, np.zeros(X.shape[1])))[0])


@map_estimate.mistake
def ratio_upside_down(X: Array, y: Array, sigma: float, gamma: float) -> Array:
    """Your penalty is upside down. More noise, or a narrower prior, should shrink the weights
    more."""
    return map_estimate(X, y, gamma, sigma)


@map_estimate.mistake
def deviations_not_squared(X: Array, y: Array, sigma: float, gamma: float) -> Array:
    """You treat `sigma` and `gamma` as variances. They are standard deviations."""
    return map_estimate(X, y, sigma**0.5, gamma**0.5)


@map_estimate.mistake
def sigma_not_squared(X: Array, y: Array, sigma: float, gamma: float) -> Array:
    """You square `gamma` but not `sigma`. Both are standard deviations: check your brackets."""
    return map_estimate(X, y, sigma**0.5, gamma)


@map_estimate.mistake
def gamma_not_squared(X: Array, y: Array, sigma: float, gamma: float) -> Array:
    """You treat `gamma` as the prior's variance. Like `sigma`, it is a standard deviation."""
    return map_estimate(X, y, sigma, gamma**0.5)


@map_estimate.mistake
def gamma_as_precision(X: Array, y: Array, sigma: float, gamma: float) -> Array:
    """You treat `gamma` as the prior's precision. It is a standard deviation."""
    return map_estimate(X, y, sigma, gamma**-0.5)


@map_estimate.mistake
def multiplies_the_variances(X: Array, y: Array, sigma: float, gamma: float) -> Array:
    """You multiply the two variances. A wider prior should mean a weaker penalty."""
    return map_estimate(X, y, sigma, 1 / gamma)


@map_estimate.mistake
def noise_left_out(X: Array, y: Array, sigma: float, gamma: float) -> Array:
    """Your penalty comes from the prior alone. The squared error is divided by the noise's variance
    too, and it is the balance of the two that counts."""
    return map_estimate(X, y, 1, gamma)


@map_estimate.mistake
def prior_width_left_out(X: Array, y: Array, sigma: float, gamma: float) -> Array:
    """Your penalty comes from the noise alone, so the prior's width `gamma` has no effect."""
    return map_estimate(X, y, sigma, 1)


@map_estimate.mistake
def maximum_likelihood(X: Array, y: Array, sigma: float, gamma: float) -> Array:
    """You return the least-squares weights, which maximise the likelihood alone. The prior pulls
    the MAP weights towards zero."""
    return np.asarray(np.linalg.pinv(X) @ y)


@map_estimate.mistake
def half_penalty(X: Array, y: Array, sigma: float, gamma: float) -> Array:
    """Your penalty is half what it should be. Both terms have a 2 underneath, and they cancel."""
    return map_estimate(X, y, sigma, gamma * 2**0.5)


@map_estimate.mistake
def double_penalty(X: Array, y: Array, sigma: float, gamma: float) -> Array:
    """Your penalty is twice too strong. Both terms have a 2 underneath, and they cancel."""
    return map_estimate(X, y, sigma * 2**0.5, gamma)


@map_estimate.mistake
def penalty_times_n(X: Array, y: Array, sigma: float, gamma: float) -> Array:
    """Your penalty is `n` times too strong, as if the squared error were averaged. The prior counts
    once, however many rows there are."""
    return map_estimate(X, y, sigma * len(y) ** 0.5, gamma)


@map_estimate.mistake
def penalty_over_n(X: Array, y: Array, sigma: float, gamma: float) -> Array:
    """You divide the penalty by `n`. That suits a ridge that averages its squared error, but yours
    sums it."""
    return map_estimate(X, y, sigma, gamma * len(y) ** 0.5)


@map_estimate.mistake
def targets_not_scaled(X: Array, y: Array, sigma: float, gamma: float) -> Array:
    """You divide XᵀX by the noise's variance, but not Xᵀy. Both come from the same term of the
    objective."""
    return map_estimate(X, y * sigma**2, sigma, gamma)


@map_estimate.mistake
def targets_scaled_twice(X: Array, y: Array, sigma: float, gamma: float) -> Array:
    """You divide Xᵀy by the noise's variance, although that variance has already been moved into
    the penalty."""
    return map_estimate(X, y / sigma**2, sigma, gamma)


@map_estimate.mistake
def penalty_on_every_entry(X: Array, y: Array, sigma: float, gamma: float) -> Array:
    """Adding a number to `X.T @ X` adds it to every entry. The penalty belongs on the diagonal."""
    return np.linalg.solve(X.T @ X + (sigma / gamma) ** 2, X.T @ y)


@map_estimate.mistake
def first_weight_unpenalised(X: Array, y: Array, sigma: float, gamma: float) -> Array:
    """You leave the first weight out of the prior, as one does for an intercept. The prior covers
    every weight."""
    covered = np.diag(np.arange(X.shape[1]) > 0)
    return np.linalg.solve(X.T @ X + (sigma / gamma) ** 2 * covered, X.T @ y)


@map_estimate.mistake
def subtracts_the_penalty(X: Array, y: Array, sigma: float, gamma: float) -> Array:
    """You subtract the penalty, which rewards large weights. Both terms have the same sign."""
    return fit_ridge(X, y, -((sigma / gamma) ** 2))


@map_estimate.mistake
def elementwise_inverse(X: Array, y: Array, sigma: float, gamma: float) -> Array:
    """`1 / A` and `A ** -1` take the reciprocal of each entry. That is not the matrix inverse."""
    return np.asarray(1 / (X.T @ X + (sigma / gamma) ** 2 * np.eye(X.shape[1])) @ X.T @ y)


@map_estimate.mistake
def returns_the_penalty(X: Array, y: Array, sigma: float, gamma: float) -> float:
    """You return the penalty. Go on to fit the weights with it."""
    return (sigma / gamma) ** 2


add_weight_conventions(map_estimate)
