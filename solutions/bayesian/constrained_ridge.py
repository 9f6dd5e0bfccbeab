import warnings
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
from numpy.random import Generator
lazy from scipy.optimize import NonlinearConstraint, minimize

from autograder import Array, exercise

from .. import datasets, designs
from ..conventions import add_data_conventions, with_ones
from ..datasets import Arguments, Completion, Regimes, by_hand, over, problems
from ..regression.fit_ridge import fit_ridge
from ..repeats import with_repeats

TOLERANCE = 1e-4


def is_same_fit(a: Array, b: Array, X: Array, y: Array, theta: float) -> bool:
    """Solvers stop at slightly different places, but a near miss is not like a right answer."""
    if not np.linalg.norm(a - b) <= 3e-3 * np.linalg.norm(b):
        return False
    best = constrained_ridge.reference(X, y, theta)
    is_right = [excess(w, best, X, y, theta) <= TOLERANCE for w in (a, b)]
    return is_right[0] == is_right[1]


@exercise(seconds=20, resembles=is_same_fit)
def constrained_ridge(X: Array, y: Array, theta: float) -> Array:
    return fit_ridge(X, y, multiplier(X, y, theta))


def multiplier(X: Array, y: Array, theta: float, lowest: float = 0.0) -> float:
    """The ridge penalty that the budget amounts to, by bisection."""
    e, V = np.linalg.eigh(X.T @ X)
    directions = list(zip((V.T @ X.T @ y).tolist(), e.tolist(), strict=True))

    def is_over(lam: float) -> bool:
        return bool(sum((z / (size + lam)) ** 2 for z, size in directions) > theta)

    if not is_over(lowest):
        return lowest
    low, high = lowest, 1.0
    while is_over(high) and high < 1e30:  # diagnosis also tries a negative budget
        high *= 2
    for _ in range(60):
        middle = (low + high) / 2
        low, high = (middle, high) if is_over(middle) else (low, middle)
    return high


def squared_error(w: Array, X: Array, y: Array) -> float:
    return float(np.sum((X @ w - y) ** 2))


def excess(w: Array, best: Array, X: Array, y: Array, theta: float) -> float:
    """The larger of the shares by which `w` exceeds the budget and the least error."""
    return float(max(w @ w / theta, squared_error(w, X, y) / squared_error(best, X, y)) - 1)


def is_best_within_budget(got: Array, want: Array, X: Array, y: Array, theta: float) -> bool | str:
    if got @ got > theta * (1 + TOLERANCE):
        return f"Your ‖w‖² is {got @ got:.6g}, which is over the budget of {theta:.6g}."
    error, least = squared_error(got, X, y), squared_error(want, X, y)
    return error <= least * (1 + TOLERANCE) or (
        f"Your squared error is {error:.6g}, but {least:.6g} is possible within the budget."
    )


def by_slsqp(X: Array, y: Array, start: Array, slack: Callable[..., Any], weight: float) -> Array:
    budget: Any = {"type": "ineq", "fun": slack}

    def loss(w: Array) -> float:
        return weight * squared_error(w, X, y)

    return np.asarray(minimize(loss, start, constraints=budget).x)


def by_interior_point(X: Array, y: Array, theta: float) -> Array:
    budget = NonlinearConstraint(lambda w: w @ w, -np.inf, theta, jac=lambda w: 2 * w[None])
    start = np.zeros(X.shape[1])
    with warnings.catch_warnings(action="ignore"):
        return minimize(squared_error, start, (X, y), "trust-constr", constraints=budget).x


def is_tame(X: Array, y: Array, theta: float) -> bool:
    """Whether solvers with absolute tolerances, as most defaults are, get well inside ours."""
    best, free = constrained_ridge(X, y, theta), fit_ridge(X, y, 0)
    if not (0.1 <= theta <= 1e3 and 6 <= squared_error(best, X, y) <= 5e3):
        return False
    # One weight trips general optimisers: it cannot go round zero, and barriers stop early.
    if len(best) == 1 and (
        best[0] < 0 or excess(by_interior_point(X, y, theta), best, X, y, theta) > TOLERANCE / 20
    ):
        return False
    ways: list[tuple[Array, Callable[[Array], Any], float]] = [
        (free, lambda w: theta**0.5 - np.linalg.norm(w), 0.5 / len(y)),
        (0 * best, lambda w: theta - w @ w, 0.5 / len(y)),
        (0 * best + 1, lambda w: theta - w @ w, 0.5),
        (0 * best, lambda w: theta - w @ w, 1.0),
        (free, lambda w: theta - w @ w, 1.0),
    ]
    return bool(np.linalg.cond(X) <= 12) and all(
        excess(by_slsqp(X, y, *way), best, X, y, theta) <= TOLERANCE / 20 for way in ways
    )


Budget = Callable[[Generator, float], float]


def share(low: float, high: float) -> Budget:
    """A budget as a share of the least-squares weights' squared norm."""
    return lambda rng, full: datasets.log_uniform(rng, low * full, high * full)


def budget_case(
    budget: Budget, size: float = 4.0, penalties: tuple[float, float] = (1e-9, 1e3)
) -> Completion:
    def complete(rng: Generator, X: Array) -> Arguments | None:
        y = datasets.targets(rng, X, 1 if datasets.is_whole(X) else size)
        theta = budget(rng, float(np.sum(np.linalg.lstsq(X, y)[0] ** 2)) + 1e-9)
        suits = penalties[0] <= multiplier(X, y, theta) <= penalties[1]
        return (X, y, theta) if suits and is_tame(X, y, theta) else None

    return complete


def with_unrelated_column(rng: Generator, X: Array) -> Arguments | None:
    y = datasets.targets(rng, X) * (X[:, 0] == 0)
    theta = share(0.1, 0.7)(rng, float(np.sum(fit_ridge(X, y, 0) ** 2)) + 1e-9)
    return (X, y, theta) if is_tame(X, y, theta) else None


SHAPES = {
    "X is tall": designs.tall,
    "X has one column": designs.one_column(),
    "X has a column of ones": designs.constant_column(),
    "the columns are correlated": designs.conditioned(6, 11),
    "the columns are on different scales": designs.unequal_columns(5),
}
binding = budget_case(share(0.1, 0.7))
slack = partial(budget_case, penalties=(0, 0))
tall = partial(problems, designs.tall, full_rank=True)


def small_examples(complete: Completion) -> Regimes:
    kinds = {"X is tall": designs.whole, "X has one column": designs.one_column(designs.whole)}
    return by_hand(kinds, complete, full_rank=True)


def round_budget(rng: Generator, full: float) -> float:
    return [0.25, 0.5, 2, 3, 4][rng.integers(5)]


constrained_ridge.criterion(
    "least squares is over the budget",
    points=7,
    cases=14,
    given=over(SHAPES, binding, full_rank=True)
    | with_repeats(binding, full_rank=True)
    | {
        "X is square": problems(designs.square(), binding, full_rank=True),
        "one column is unrelated to y": problems(designs.indicators, with_unrelated_column),
        "theta is an integer": tall(budget_case(lambda rng, _: datasets.small_integer(rng), 4)),
        "theta is far below 1": tall(budget_case(lambda rng, _: rng.uniform(0.1, 0.2))),
        "theta is large": problems(designs.scaled(0.3), budget_case(share(0.4, 0.8), size=6)),
        "least squares is only just over": tall(budget_case(share(0.993, 0.998))),
        "the penalty is tiny": problems(
            designs.scaled(0.1), budget_case(share(0.8, 0.95), 2, (1e-4, 5e-3)), extra_rows=(8, 14)
        ),
        "the penalty is in the thousands": problems(
            designs.scaled(8), budget_case(share(0.1, 0.3), 10, (2e3, 8e3)), extra_rows=(25, 35)
        ),
    },
    examples=small_examples(budget_case(round_budget)),
)(is_best_within_budget)
constrained_ridge.criterion(
    "least squares is within the budget",
    points=3,
    cases=10,
    given=over(SHAPES, slack(share(1.3, 4)), full_rank=True)
    | with_repeats(slack(share(1.3, 4)), full_rank=True)
    | {
        "the columns are orthogonal": problems(designs.indicators, slack(share(1.3, 4))),
        "the budget is far from reached": tall(slack(share(50, 100))),
        "least squares is only just within": tall(slack(share(1.01, 1.05))),
        "theta is below 1": problems(
            designs.scaled(5), slack(lambda rng, full: min(0.9, 1.2 * full))
        ),
    },
    examples=small_examples(slack(round_budget)),
)(is_best_within_budget)


@constrained_ridge.alternative
def general_optimiser(X: Array, y: Array, theta: float) -> Array:
    return by_slsqp(X, y, np.ones(X.shape[1]), lambda w: theta - w @ w, 1.0)


def shortened(w: Array, theta: float) -> Array:
    return np.asarray(w * min(1.0, np.sqrt(theta / (w @ w))))


@constrained_ridge.alternative
def projected_gradient(X: Array, y: Array, theta: float) -> Array:
    w, step = np.zeros(X.shape[1]), 1 / datasets.top_eigenvalue(X)
    for _ in range(1000):
        w = shortened(w - step * X.T @ (X @ w - y), theta)
    return w


@constrained_ridge.mistake
def ignores_the_budget(X: Array, y: Array, theta: float) -> Array:
    """You return the least-squares weights even when they are over the budget."""
    return fit_ridge(X, y, 0)


@constrained_ridge.mistake
def theta_as_penalty(X: Array, y: Array, theta: float) -> Array:
    """You use `theta` as the ridge penalty. It is a limit on `‖w‖²`: the penalty that meets it
    depends on the data, and has to be searched for."""
    return fit_ridge(X, y, theta)


@constrained_ridge.mistake
def penalty_is_one_over_theta(X: Array, y: Array, theta: float) -> Array:
    """You use `1 / theta` as the ridge penalty. A smaller budget does mean a larger penalty, but
    how large depends on the data, and has to be searched for."""
    return fit_ridge(X, y, 1 / theta)


@constrained_ridge.mistake
def guesses_the_penalty(X: Array, y: Array, theta: float) -> Array:
    """When least squares is over the budget, you work out the penalty from `theta` alone. It
    depends on the data too: search for the one at which the budget is just met."""
    return fit_ridge(X, y, theta if multiplier(X, y, theta) else 0)


@constrained_ridge.mistake
def rescales_least_squares(X: Array, y: Array, theta: float) -> Array:
    """You shorten the least-squares weights until they fit. That is within the budget, but not the
    best there: the direction should change too, giving way most where the data says least."""
    return shortened(fit_ridge(X, y, 0), theta)


@constrained_ridge.mistake
def clips_each_weight(X: Array, y: Array, theta: float) -> Array:
    """You limit each weight separately. The budget is for the sum of their squares."""
    return np.asarray(np.clip(fit_ridge(X, y, 0), -(theta**0.5), theta**0.5))


@constrained_ridge.mistake
def norm_not_squared(X: Array, y: Array, theta: float) -> Array:
    """You compare the norm of `w` with `theta`. The budget is for the squared norm."""
    return constrained_ridge(X, y, theta**2)


@constrained_ridge.mistake
def budget_rooted(X: Array, y: Array, theta: float) -> Array:
    """You compare the squared norm of `w` with the root of `theta`. Either square the one or root
    the other, but not both."""
    return constrained_ridge(X, y, theta**0.5)


@constrained_ridge.mistake
def norm_not_squared_in_first_test(X: Array, y: Array, theta: float) -> Array:
    """Your search is right, but your first test, of whether least squares is already within the
    budget, compares the norm with `theta`. The budget is for the squared norm."""
    w = fit_ridge(X, y, 0)
    return w if np.linalg.norm(w) <= theta else constrained_ridge(X, y, theta)


@constrained_ridge.mistake
def half_in_the_budget(X: Array, y: Array, theta: float) -> Array:
    """You limit half the squared norm. The ½ of ridge's penalty is not in this constraint."""
    return constrained_ridge(X, y, 2 * theta)


@constrained_ridge.mistake
def budget_for_the_mean(X: Array, y: Array, theta: float) -> Array:
    """You limit the mean of the squared weights. The budget is for their sum."""
    return constrained_ridge(X, y, X.shape[1] * theta)


@constrained_ridge.mistake
def always_spends_the_budget(X: Array, y: Array, theta: float) -> Array:
    """You make `‖w‖²` equal `theta` even when least squares needs less. The constraint is an
    inequality: weights that are already within the budget stay as they are."""
    lowest = -np.linalg.eigvalsh(X.T @ X)[0] * (1 - 1e-9)
    return fit_ridge(X, y, multiplier(X, y, theta) or multiplier(X, y, theta, lowest))


@constrained_ridge.mistake
def stretches_to_the_budget(X: Array, y: Array, theta: float) -> Array:
    """You scale the weights so that `‖w‖²` equals `theta`, even when least squares needs less.
    Weights that are already within the budget stay as they are."""
    w = constrained_ridge(X, y, theta)
    return np.asarray(w * np.sqrt(theta / (w @ w)))


for most in (1, 10, 100, 1000):

    @constrained_ridge.mistake
    def search_range_too_small(X: Array, y: Array, theta: float, most: int = most) -> Array:
        """Your search for the penalty has a fixed upper end, and some data needs more. Raise that
        end until the weights are within the budget, and only then narrow down."""
        return fit_ridge(X, y, min(multiplier(X, y, theta), most))


@constrained_ridge.mistake
def returns_the_penalty(X: Array, y: Array, theta: float) -> Any:
    """You return the penalty that you found. Return the weights that go with it."""
    return multiplier(X, y, theta) or fit_ridge(X, y, 0)


@constrained_ridge.mistake
def returns_only_the_penalty(X: Array, y: Array, theta: float) -> float:
    """You return the penalty. Return the weights that go with it."""
    return multiplier(X, y, theta)


@constrained_ridge.mistake
def assumes_the_budget_binds(X: Array, y: Array, theta: float) -> Array:
    """Your code stops with an error when least squares is already within the budget. No penalty
    meets the budget exactly then, so deal with that case before you search for one."""
    if not multiplier(X, y, theta):
        raise ValueError
    return constrained_ridge(X, y, theta)


@constrained_ridge.mistake
def drops_fitted_intercept(X: Array, y: Array, theta: float) -> Array:
    """You add a column of ones and then leave its weight out of the answer. The other weights have
    already adapted to it. This model has no intercept."""
    return constrained_ridge(with_ones(X), y, theta)[1:]


add_data_conventions(constrained_ridge)


@constrained_ridge.symptom
def search_too_coarse(got: Array, want: Array, X: Array, y: Array, theta: float) -> bool:
    """Your weights are ridge weights, but for a penalty that does not meet the budget exactly. A
    fixed grid, or a search that stops early or goes the wrong way, does that. Narrow the penalty
    down until `‖w‖²` equals `theta`."""
    pull = X.T @ (y - X @ got)  # for ridge weights, this is the penalty times the weights
    lam = pull @ got / (got @ got)
    is_ridge = np.linalg.norm(pull - lam * got) <= 1e-7 * np.linalg.norm(X.T @ y)
    return bool(is_ridge and lam >= -1e-9 and multiplier(X, y, theta) > 0)


@constrained_ridge.symptom
def budget_as_equality(got: Array, want: Array, X: Array, y: Array, theta: float) -> bool:
    """You make `‖w‖²` equal `theta`, but miss the best weights. The constraint is an inequality:
    where least squares is already within the budget, it is the answer."""
    return bool(abs(got @ got / theta - 1) < 1e-2 and want @ want < (1 - TOLERANCE) * theta)
