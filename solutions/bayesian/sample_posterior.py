"""Draws are judged by tests whose false alarms have a proven bound, whatever the sample's size.

Right draws, once whitened, are independent standard normals. Each test measures a `surprise` that
they exceed with a chance below 2·exp(-SURPRISE) (Chernoff's bound). A submission meets fewer than
5,000 such tests, so right code fails with a chance below 2 in 10 million.
"""

import math
from collections.abc import Callable
from functools import update_wrapper
from typing import Any

import numpy as np
from hypothesis import strategies as st
from numpy.random import Generator

from autograder import Array, exercise, rngs

from ..datasets import Arguments, Strategy
from . import gaussians
from .gaussians import Covariance, correlated

SURPRISE = 25
MANY = 400  # draws, from which one distribution can be told from another


def draw(sample: Any, mean: Array, cov: Array, size: int, seed: int, repeat: bool) -> Any:
    rng = np.random.default_rng(seed)
    first = np.array(sample(mean.copy(), cov.copy(), size, rng))
    if not repeat:
        return first
    following = np.array(sample(mean.copy(), cov.copy(), size, rng))
    return first, following, sample(mean, cov, size, np.random.default_rng(seed))


@exercise(call=draw, seconds=15)
def sample_posterior(mean: Array, cov: Array, size: int, rng: Generator) -> Array:
    return np.asarray(mean + rng.standard_normal((size, len(mean))) @ np.linalg.cholesky(cov).T)


def whitened(draws: Array, mean: Array, cov: Array) -> Array:
    return np.asarray((draws - mean) @ np.linalg.inv(np.linalg.cholesky(cov)).T)


def is_centred(z: Array) -> bool:
    sums = np.ones(len(z)) @ z
    return bool(np.all(sums**2 / (2 * len(z)) <= SURPRISE))


def are_unit_variances(mean_squares: Any, count: int) -> bool:
    """Whether each could be the mean of `count` squared standard normals."""
    return bool(np.all(count / 2 * (mean_squares - 1 - np.log(mean_squares)) <= SURPRISE))


def has_unit_covariance(z: Array) -> bool:
    """Along each axis and each diagonal between two axes, and then over all the axes together."""
    moments = z.T @ z / len(z)
    own, cross = np.diag(moments), moments - np.diag(np.diag(moments))
    diagonals = (own[:, None] + own) / 2 + np.array([cross, -cross])
    return are_unit_variances(diagonals, len(z)) and are_unit_variances(own.mean(), z.size)


def is_bell_shaped(z: Array) -> bool:
    for edge in (0.1, 0.5, 1.0, 1.5, 2.0, 2.5, 3.0, 4.0):
        tail = math.erfc(edge / math.sqrt(2)) / 2
        low, high = np.count_nonzero(z < -edge), np.count_nonzero(z > edge)
        for count, chance in [(low, tail), (high, tail), (low + high, 2 * tail)]:
            outcomes = [(count, chance), (z.size - count, 1 - chance)]
            if sum(k * math.log(k / (z.size * p)) for k, p in outcomes if k) > SURPRISE:
                return False
    return True


def is_independent(z: Array) -> bool:
    """Neighbours are unrelated, so are the two halves, and few draws repeat."""
    half = len(z) // 2
    for a, b in [(z[: 2 * half : 2], z[1::2]), (z[:half], z[half : 2 * half])] if half else []:
        sums = np.array([np.vdot(a + b, a + b), np.vdot(a - b, a - b)])
        if not are_unit_variances(sums / (2 * a.size), a.size):
            return False
    return len(np.unique(z[:, -1])) > 0.9 * len(z)


def flaw(draws: Array, mean: Array, cov: Array) -> str:
    """The first way in which the draws are not from this Gaussian, or "" if there is none."""
    z = whitened(draws, mean, cov)
    if not is_centred(z):
        return "mean"
    if not has_unit_covariance(z):
        return "covariance"
    if not is_bell_shaped(z):
        return "shape"
    return "" if is_independent(z) else "independence"


def figures(values: Array) -> str:
    text = np.array2string(values, separator=", ", formatter={"all": "{:.3g}".format})
    return " ".join(text.split())


def posteriors(
    covariance: Covariance,
    size: int,
    d: tuple[int, int] = (2, 3),
    offset: float = 3.0,
    repeat: bool = False,
) -> Strategy:
    def build(rng: Generator, d: int) -> Arguments:
        cov = covariance(rng, d)
        mean = offset * np.sqrt(np.diag(cov)) * rng.choice([-1, 1], d) * rng.uniform(0.5, 2, d)
        if covariance is gaussians.whole:
            return mean.round(), cov, size, int(rng.integers(10)), repeat
        return mean, cov, size, int(rng.integers(1000)), repeat

    return st.builds(build, rngs(), st.integers(*d))


DISTRIBUTION = "the draws are independent, from the right Gaussian"


@sample_posterior.criterion(
    DISTRIBUTION,
    points=8,
    cases=14,
    given={
        "there are many draws": posteriors(correlated(), 6001, d=(3, 3)),
        "the weights are strongly correlated": posteriors(correlated(0.01, 1e3), 500),
        "the weights are on different scales": posteriors(gaussians.unequal_scales, 500),
        "cov is diagonal": posteriors(gaussians.diagonal, 500),
        "cov is tiny": posteriors(correlated(1e-7, 30), 500),
        "cov is huge": posteriors(correlated(1e6, 30), 500),
        "cov holds whole numbers": posteriors(gaussians.whole, 500, d=(3, 4)),
        "the mean is zero": posteriors(correlated(), 500, offset=0),
        "the mean is far from zero": posteriors(correlated(), 500, offset=1e3),
        "there is one weight": posteriors(correlated(3), 2000, d=(1, 1)),
        "there are many weights": posteriors(correlated(), 500, d=(6, 7)),
        "there is one draw": posteriors(correlated(), 1, offset=30),
        "there are as many draws as weights": posteriors(correlated(), 3, d=(3, 3), offset=30),
        "there are fewer draws than weights": posteriors(correlated(), 2, d=(4, 5), offset=30),
    },
    examples={"cov holds whole numbers": posteriors(gaussians.whole, 1000, d=(2, 2))},
)
def follows_the_posterior(
    got: Array, want: Array, mean: Array, cov: Array, size: int, seed: int, repeat: bool
) -> bool | str:
    found = flaw(got, mean, cov)
    if found == "mean":
        return f"The mean of your draws is {figures(got.mean(axis=0))}, too far from `mean`."
    if found == "covariance":
        spread = (got - mean).T @ (got - mean) / size
        return f"The covariance of your draws is {figures(spread)}, too far from `cov`."
    if found == "shape":
        return "Your draws have the right mean and covariance, but their histogram is not Gaussian."
    return not found or "Your draws are not independent: they repeat, or follow from each other."


@sample_posterior.criterion(
    "all the randomness comes from rng",
    points=2,
    cases=4,
    after=DISTRIBUTION,
    given={"the call is repeated": posteriors(gaussians.whole, 2, d=(2, 2), repeat=True)},
)
def draws_from_the_generator(
    got: Any, want: Any, mean: Array, cov: Array, size: int, seed: int, repeat: bool
) -> bool | str:
    first, following, again = got
    if not np.allclose(first, again, rtol=1e-9, atol=1e-9):
        return "The first and third calls had equally seeded generators, but gave different draws."
    return not np.array_equal(first, following) or (
        "The second call went on with the first one's generator, but gave the same draws."
    )


@sample_posterior.alternative
def by_numpy(mean: Array, cov: Array, size: int, rng: Generator) -> Array:
    return rng.multivariate_normal(mean, cov, size)


@sample_posterior.alternative
def by_symmetric_root(mean: Array, cov: Array, size: int, rng: Generator) -> Array:
    return np.asarray(mean + (matrix_power(cov, 0.5) @ rng.normal(size=(len(mean), size))).T)


def matrix_power(cov: Array, power: float) -> Array:
    e, V = np.linalg.eigh(cov)
    return np.asarray(V * e**power @ V.T)


@sample_posterior.misreading
def draws_in_columns(student: Callable[..., Any], *arguments: Any) -> Any:
    """You put each draw in a column. Each draw is a row, so the shape is `(size, d)`."""
    answer = student(*arguments)
    return tuple(map(np.transpose, answer)) if isinstance(answer, tuple) else np.transpose(answer)


def transposed_reference(mean: Array, cov: Array, size: int, rng: Generator) -> Array:
    return sample_posterior(mean, cov, size, rng).T


# A student who draws just as the reference does is recognised by value, before any misreading.
sample_posterior.mistake(update_wrapper(transposed_reference, draws_in_columns))


# Every method gives other draws, so mistakes are told by the distribution and not by the values.
Symptom = Callable[[Array, Array, Array], bool]
Gaussian = Callable[[Array, Array], tuple[Array, Array]]


def symptom_of_draws(holds: Symptom) -> None:
    """Register `holds(draws, mean, cov)`, which is asked only about large samples."""

    def of_answer(got: Any, want: Any, mean: Array, cov: Array, size: int, *_: Any) -> bool | None:
        return holds(got, mean, cov) if size >= MANY else None

    of_answer.__name__, of_answer.__doc__ = holds.__name__, holds.__doc__
    sample_posterior.symptom(of_answer)


def other_gaussian(moments: Gaussian) -> None:
    """Register the mistake of drawing from the Gaussian with `moments(mean, cov)`."""

    def holds(draws: Array, mean: Array, cov: Array) -> bool:
        centre, spread = moments(mean, cov)
        if not np.isfinite(spread).all() or np.linalg.cond(spread) > 1e14:
            return True  # it predicts nothing here
        return not flaw(draws, centre, spread)

    holds.__name__, holds.__doc__ = moments.__name__, moments.__doc__
    symptom_of_draws(holds)


@other_gaussian
def cholesky_transposed(mean: Array, cov: Array) -> tuple[Array, Array]:
    """Your Cholesky factor is the wrong way round, so the draws have covariance `LᵀL` and not
    `LLᵀ`. Noise in rows needs the transpose of what noise in columns needs. Also, NumPy returns the
    lower factor and SciPy the upper."""
    root = np.linalg.cholesky(cov)
    return mean, root.T @ root


@other_gaussian
def covariance_not_rooted(mean: Array, cov: Array) -> tuple[Array, Array]:
    """You multiply the noise by `cov` itself, or by its eigenvalues, which gives the covariance
    `cov @ cov`. As with a standard deviation, it takes a square root of the matrix."""
    return mean, cov @ cov


@other_gaussian
def ignores_correlation(mean: Array, cov: Array) -> tuple[Array, Array]:
    """Each weight has the right variance, but they are uncorrelated. The entries of `cov` off its
    diagonal count too."""
    return mean, np.diag(np.diag(cov))


@other_gaussian
def variances_as_deviations(mean: Array, cov: Array) -> tuple[Array, Array]:
    """You use the diagonal of `cov` as standard deviations. Those entries are variances, and the
    ones off the diagonal count too."""
    return mean, np.diag(np.diag(cov) ** 2)


@other_gaussian
def precision_for_covariance(mean: Array, cov: Array) -> tuple[Array, Array]:
    """Your draws have the inverse of `cov` as their covariance. It is not a precision matrix, so
    there is nothing to invert or solve."""
    return mean, np.linalg.inv(cov)


@other_gaussian
def solves_with_the_factor(mean: Array, cov: Array) -> tuple[Array, Array]:
    """You solve with the Cholesky factor, which is how correlation is removed. To put it in,
    multiply."""
    root = np.linalg.cholesky(cov)
    return mean, np.linalg.inv(root.T @ root)


@other_gaussian
def rooted_twice(mean: Array, cov: Array) -> tuple[Array, Array]:
    """Your draws have a root of `cov` as their covariance. `multivariate_normal` takes the
    covariance itself."""
    return mean, matrix_power(cov, 0.5)


@other_gaussian
def ignores_covariance(mean: Array, cov: Array) -> tuple[Array, Array]:
    """You add standard normal noise to the mean, so `cov` has no effect."""
    return mean, np.eye(len(mean))


@other_gaussian
def eigenvectors_left_out(mean: Array, cov: Array) -> tuple[Array, Array]:
    """Your draws have the eigenvalues of `cov` as their variances, but are not turned to its axes.
    Scale the noise first, and rotate it by the eigenvectors afterwards."""
    return mean, np.diag(np.linalg.eigvalsh(cov))


@other_gaussian
def eigenvectors_in_rows(mean: Array, cov: Array) -> tuple[Array, Array]:
    """You rotate the noise the wrong way. NumPy returns the eigenvectors as columns."""
    e, V = np.linalg.eigh(cov)
    return mean, V.T * e @ V


@other_gaussian
def mean_left_out(mean: Array, cov: Array) -> tuple[Array, Array]:
    """Your draws have the right covariance but are centred on zero. `mean` is never added."""
    return 0 * mean, cov


@other_gaussian
def mean_subtracted(mean: Array, cov: Array) -> tuple[Array, Array]:
    """Your draws are centred on minus the mean."""
    return -mean, cov


@other_gaussian
def mean_added_twice(mean: Array, cov: Array) -> tuple[Array, Array]:
    """You add `mean` to draws that already have it."""
    return 2 * mean, cov


@other_gaussian
def mean_added_first(mean: Array, cov: Array) -> tuple[Array, Array]:
    """You add `mean` before multiplying by the root of `cov`, so it is transformed too. Shape the
    noise first, and shift it last."""
    return np.linalg.cholesky(cov) @ mean, cov


@other_gaussian
def jitter_too_large(mean: Array, cov: Array) -> tuple[Array, Array]:
    """You add a constant to the diagonal of `cov`, which swamps a tiny covariance. `cov` is
    positive definite, so it needs no such guard."""
    return mean, cov + 1e-6 * np.eye(len(mean))


@symptom_of_draws
def elementwise_root(draws: Array, mean: Array, cov: Array) -> bool:
    """You take the root of each entry of `cov`. That is not a matrix which, times its own
    transpose, gives `cov`."""
    root = np.sqrt(np.abs(cov))
    return not flaw(draws, mean, root @ root)


@symptom_of_draws
def one_draw_repeated(draws: Array, mean: Array, cov: Array) -> bool:
    """All your rows are the same. Each row needs random numbers of its own."""
    return bool(np.all(draws == draws[0]))


@symptom_of_draws
def one_number_per_draw(draws: Array, mean: Array, cov: Array) -> bool:
    """Your draws all lie on one line, because the weights of a draw share one random number. Each
    draw takes `d` independent ones."""
    return int(np.linalg.matrix_rank(whitened(draws, mean, cov), rtol=1e-7)) == 1 < len(mean)


@symptom_of_draws
def uniform_noise(draws: Array, mean: Array, cov: Array) -> bool:
    """Your noise is uniform between 0 and 1, as that of `random`, `rand` and `uniform` is. It
    should be standard normal."""
    z = whitened(draws, mean, cov)
    offset = np.linalg.norm(z.mean(axis=0)) / np.sqrt(len(mean))
    return bool(abs(offset - 0.5) < 0.1 and np.all(np.abs(12 * z.var(axis=0) - 1) < 0.4))


@symptom_of_draws
def not_gaussian(draws: Array, mean: Array, cov: Array) -> bool:
    """Your draws have the right mean and covariance, but not a Gaussian's shape. Start from
    standard normal noise, and do not clip or round it."""
    return flaw(draws, mean, cov) == "shape"


@symptom_of_draws
def draws_depend_on_each_other(draws: Array, mean: Array, cov: Array) -> bool:
    """Your draws are spread correctly, but are not independent: they are sorted, mirrored or
    repeated, or each starts from the one before."""
    return flaw(draws, mean, cov) == "independence"


@sample_posterior.symptom
def ignores_the_generator(got: Any, want: Any, *arguments: Any) -> bool:
    """Your randomness does not come from `rng`. `np.random`'s functions, a new `default_rng()` and
    SciPy's `rvs` without `random_state` all draw from somewhere else."""
    return isinstance(got, tuple) and not np.array_equal(got[0], got[2])


@sample_posterior.symptom
def fixed_seed(got: Any, want: Any, *arguments: Any) -> bool:
    """You seed or copy a generator of your own, so every call gives the same draws. Draw from the
    `rng` that you are given."""
    return isinstance(got, tuple) and np.array_equal(got[0], got[1])
