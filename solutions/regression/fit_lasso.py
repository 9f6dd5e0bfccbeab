import math
from collections.abc import Callable, Iterator
from itertools import islice
from operator import sub

import numpy as np
from numpy.random import Generator

from autograder import Array, exercise

from .. import datasets, designs
from ..conventions import add_penalty_conventions, add_weight_conventions
from ..datasets import Arguments, Completion, by_hand, log_uniform, over, problems
from ..repeats import with_repeats

Update = Callable[[float, float, float], float]
Weights = list[float]
OBJECTIVE_TOLERANCE = 1e-4
ZERO = 1e-5


def soft_update(rho: float, lam: float, square: float) -> float:
    return (max(rho - lam, 0.0) + min(rho + lam, 0.0)) / square


def sweeps(X: Array, y: Array, lam: float, update: Update = soft_update) -> Iterator[Weights]:
    """Cyclic coordinate descent, on Python floats because they are faster at this size."""
    gram, moment, w = (X.T @ X).tolist(), (X.T @ y).tolist(), [0.0] * X.shape[1]
    while True:
        for j, row in enumerate(gram):
            if row[j] > 1e-20:
                w[j] = 0.0
                w[j] = update(moment[j] - sum(map(float.__mul__, row, w)), lam, row[j])
        yield w.copy()


def ista_steps(X: Array, y: Array, lam: float) -> Iterator[Weights]:
    gram, moment, L = X.T @ X, X.T @ y, datasets.top_eigenvalue(X)
    w = np.zeros(X.shape[1])
    while True:
        w = w + (moment - gram @ w) / L
        w = w - w.clip(-lam / L, lam / L)
        yield w.tolist()


def settle(iterates: Iterator[Weights], limit: int, movement: float) -> Array:
    """The first iterate to move by less than `movement`, or the one at the limit."""
    previous: Weights = []
    for w in islice(iterates, limit):
        if not max(map(abs, map(sub, w, previous or [0.0] * len(w)))) >= movement:
            break
        previous = w
    return np.array(w)


def after(iterates: Iterator[Weights], count: int) -> Array:
    return settle(iterates, count, 0)


def descend(X: Array, y: Array, lam: float, update: Update = soft_update) -> Array:
    return settle(sweeps(X, y, lam, update), 1000, 1e-10 * math.sqrt(y @ y / np.vdot(X, X)))


def same_fit(a: Array, b: Array, X: Array, y: Array, lam: float) -> bool:
    """Solvers stop at different points, and repeated columns can share a weight in many ways."""
    gap, fit = X.dot(a - b), X.dot(b)
    return math.sqrt(gap.dot(gap)) <= 3e-3 * math.sqrt(fit.dot(fit)) + 1e-5 * math.sqrt(y.dot(y))


@exercise(seconds=25, resembles=same_fit, first_look=6)
def fit_lasso(X: Array, y: Array, lam: float) -> Array:
    return descend(X, y, lam)


def objective(w: Array, X: Array, y: Array, lam: float) -> float:
    residual = X.dot(w) - y
    return float(0.5 * residual.dot(residual) + lam * sum(map(abs, w.tolist())))


def excess(w: Array, best: Array, X: Array, y: Array, lam: float) -> float:
    return objective(w, X, y, lam) / objective(best, X, y, lam) - 1


def largest_stray(w: Array, best: Array, X: Array, y: Array, lam: float) -> float:
    """The largest weight among those that are clearly zero at the optimum."""
    pulls = zip(w.tolist(), (y - X.dot(best)).dot(X).tolist(), strict=True)
    return max((abs(weight) for weight, pull in pulls if abs(pull) <= 0.95 * lam), default=0.0)


def is_solved_within(X: Array, y: Array, lam: float, sweep_limit: int, step_limit: int) -> bool:
    """Whether both standard solvers, stopping early, meet the bar ten times over."""
    best = fit_lasso(X, y, lam)
    return all(
        excess(w := settle(iterates, limit, 1e-6), best, X, y, lam) <= OBJECTIVE_TOLERANCE / 10
        and largest_stray(w, best, X, y, lam) <= ZERO / 10
        for iterates, limit in [
            (sweeps(X, y, lam), sweep_limit),
            (ista_steps(X, y, lam), step_limit),
        ]
    )


def is_quick(X: Array, y: Array, lam: float) -> bool:
    """Most cases converge quickly, since every student's solver has to get through them all."""
    early, late = map(np.array, islice(sweeps(X, y, lam), 8, 10))
    settled = np.abs(late - early).max() <= 1e-6 * np.abs(late).max()
    return bool(settled) and is_solved_within(X, y, lam, 1000, 60)


def outlasts(solver: Callable[..., Iterator[Weights]], count: int) -> Callable[..., bool]:
    """A screen for cases that `count` iterations do not solve, though the stated numbers do."""

    def screen(X: Array, y: Array, lam: float) -> bool:
        w = after(solver(X, y, lam), count)
        is_unsolved = excess(w, fit_lasso(X, y, lam), X, y, lam) > 2 * OBJECTIVE_TOLERANCE
        return is_unsolved and is_solved_within(X, y, lam, 3 * min(count, 300), 1200)

    return screen


def has_late_entrant(X: Array, y: Array, lam: float) -> bool:
    """The first column looks useless at the start, yet has a weight at the optimum."""
    if abs(X[:, 0] @ y) > 0.8 * lam:
        return False
    without = np.append(0, fit_lasso(X[:, 1:], y, lam))
    matters = excess(without, fit_lasso(X, y, lam), X, y, lam) > 0.01
    return matters and is_solved_within(X, y, lam, 30, 120)


def has_early_leaver(X: Array, y: Array, lam: float) -> bool:
    """The column that looks best at the start has no weight at the optimum."""
    favourite = np.eye(X.shape[1])[np.abs(X.T @ y).argmax()]
    return largest_stray(favourite, fit_lasso(X, y, lam), X, y, lam) > 0 and is_solved_within(
        X, y, lam, 20, 100
    )


def lasso_case(
    low: float = 0.05,
    high: float = 0.5,
    *,
    size: float = 1.0,
    integer: bool = False,
    screen: Callable[..., bool] = is_quick,
) -> Completion:
    """`lam` lies between `low` and `high` times the value at which every weight becomes zero."""

    def complete(rng: Generator, X: Array) -> Arguments | None:
        y = datasets.targets(rng, X, size)
        all_zero_at = np.abs(X.T @ y).max()
        if not X.any(axis=0).all() or all_zero_at <= 2 * integer:
            return None
        lam = log_uniform(rng, low * all_zero_at, high * all_zero_at)
        lam = max(2, round(lam)) if integer else lam
        return (X, y, lam) if screen(X, y, lam) else None

    return complete


def along_weak_direction(*screens: Callable[..., bool]) -> Completion:
    """Much of y lies where X is weakest, which is where iterative solvers are slowest."""

    def complete(rng: Generator, X: Array) -> Arguments | None:
        U, s, _ = np.linalg.svd(X, full_matrices=False)
        y = 3 * U[:, -1] + U[:, 0] + 0.2 * rng.normal(size=len(X))
        lam = log_uniform(rng, 0.05 * s[-1], 0.5 * s[-1])
        return (X, y, lam) if all(screen(X, y, lam) for screen in screens) else None

    return complete


def two_columns(design: designs.Design, complete: Completion) -> datasets.Strategy:
    return problems(design, complete, columns=(2, 2))


def moderate(X: Array, y: Array, lam: float) -> bool:
    return is_solved_within(X, y, lam, 30, 120)


def needs_last_column(X: Array, y: Array, lam: float) -> bool:
    """In wide X most weights are zero, so a loop that ends early could be right by luck."""
    without = np.append(fit_lasso(X[:, :-1], y, lam), 0)
    return excess(without, fit_lasso(X, y, lam), X, y, lam) > 0.01 and moderate(X, y, lam)


def has_weights(some: slice, screen: Callable[..., bool] = is_quick) -> Callable[..., bool]:
    """Just these weights are non-zero, and they differ in sign: many mistakes show at once."""

    def screened(X: Array, y: Array, lam: float) -> bool:
        w = fit_lasso(X, y, lam)
        is_mixed = np.count_nonzero(w) == len(w[some]) and w[some].min() < 0 < w[some].max()
        return is_mixed and bool(w[some].all()) and screen(X, y, lam)

    return screened


def three_columns(complete: Completion, design: designs.Design = designs.tall) -> datasets.Strategy:
    return problems(design, complete, columns=(3, 3), extra_rows=(4, 12))


FIRST_LOOK = {
    "the first weight is zero": three_columns(lasso_case(screen=has_weights(slice(1, 3)))),
    "the last weight is zero": three_columns(lasso_case(screen=has_weights(slice(2)))),
    "no weight is zero": three_columns(lasso_case(0.03, 0.2, screen=has_weights(slice(3)))),
    "lam is an integer": three_columns(lasso_case(integer=True)),
    "X holds whole numbers": three_columns(lasso_case(integer=True), designs.whole),
    "lam leaves one small weight": three_columns(lasso_case(0.8, 0.9)),
}
SHAPES = {
    "X has one column": designs.one_column(),
    "X has one row": designs.one_row(),
    "X is square": designs.square(),
    "X has a column of ones": designs.constant_column(),
    "X has a constant column": designs.constant_column(value=-1.5, at=-1),
    "X has a repeated column": designs.repeated_column(),
    "X holds only zeros and ones": designs.indicators,
    "X is small": designs.scaled(0.003),
    "X is large": designs.scaled(300),
    "X has many rows": designs.shaped(designs.tall, lambda n, d: (120 + n, d)),
}
GIVEN = (
    FIRST_LOOK
    | over(SHAPES, lasso_case(0.03, 0.2), columns=(2, 2))
    | with_repeats(lasso_case(0.03, 0.2), columns=(2, 2))
    | {
        "most weights are zero": problems(
            designs.tall, lasso_case(0.4, 0.6), columns=(9, 11), extra_rows=(10, 20)
        ),
        "X is wide": problems(
            designs.wide(), lasso_case(0.02, 0.05, screen=needs_last_column), columns=(2, 2)
        ),
        "lam is tiny": two_columns(designs.tall, lasso_case(1e-3, 3e-3)),
        "lam makes every weight zero": problems(designs.tall, lasso_case(1.1, 3)),
        "y is small": two_columns(designs.conditioned(1.5, 2.5), lasso_case(0.02, 0.1, size=0.02)),
        "y is large": two_columns(designs.tall, lasso_case(size=1000)),
        "a column matters only once others are fitted": two_columns(
            designs.conditioned(2, 4), lasso_case(0.05, 0.15, screen=has_late_entrant)
        ),
        "the most promising column ends at zero": problems(
            designs.unequal_columns(2), lasso_case(screen=has_early_leaver), columns=(3, 3)
        ),
        "the columns are correlated and the weights are small": two_columns(
            designs.scaled(30, designs.conditioned(8, 11)),
            along_weak_direction(outlasts(sweeps, 30), outlasts(ista_steps, 200)),
        ),
        "the columns are on different scales": two_columns(
            designs.unequal_columns(3), lasso_case(0.01, 0.03, screen=moderate)
        ),
    }
)
WHOLE = lasso_case(integer=True, screen=moderate)
EXAMPLES = (
    by_hand(designs.SMALL_FULL_RANK, lasso_case(integer=True))
    | by_hand({"X is wide": designs.SMALL_RANK_DEFICIENT["X is wide"]}, WHOLE)
    | by_hand({"X has a repeated column": designs.repeated_column(designs.whole)}, WHOLE)
    | over(
        {"the last weight is zero": designs.whole},
        lasso_case(integer=True, screen=has_weights(slice(2), moderate)),
        columns=(3, 3),
        extra_rows=(1, 2),
    )
    | by_hand(
        {"the columns are correlated": lambda rng, n, d: designs.whole(rng, n, d) % 2 + 3},
        lasso_case(0.01, 0.02, screen=lambda X, y, lam: is_solved_within(X, y, lam, 1000, 3000)),
    )
)


@fit_lasso.criterion(
    "the objective is within 0.01% of its minimum",
    points=7,
    given=GIVEN,
    examples=EXAMPLES,
    cases=len(GIVEN),
)
def objective_is_minimal(got: Array, want: Array, X: Array, y: Array, lam: float) -> bool | str:
    if excess(got, want, X, y, lam) <= OBJECTIVE_TOLERANCE:
        return True
    yours, least = objective(got, X, y, lam), objective(want, X, y, lam)
    return f"Your weights give an objective of {yours:.7g}, but the minimum is {least:.7g}."


@fit_lasso.criterion(
    "weights that should be zero are zero",
    points=3,
    given=GIVEN,
    after="the objective is within 0.01% of its minimum",
)
def zeros_are_zero(got: Array, want: Array, X: Array, y: Array, lam: float) -> bool | str:
    stray = largest_stray(got, want, X, y, lam)
    return stray < ZERO or f"A weight that is zero at the minimum has size {stray:.3g} in yours."


@fit_lasso.alternative
def ista(X: Array, y: Array, lam: float) -> Array:
    return settle(ista_steps(X, y, lam), 5000, 1e-6)


@fit_lasso.alternative
def coordinate_descent(X: Array, y: Array, lam: float) -> Array:
    return settle(sweeps(X, y, lam), 1000, 1e-6)


add_penalty_conventions(fit_lasso)
add_weight_conventions(fit_lasso)


def soft(v: Array, threshold: Array | float) -> Array:
    return np.asarray(np.sign(v) * np.maximum(np.abs(v) - threshold, 0))


@fit_lasso.mistake
def one_sweep(X: Array, y: Array, lam: float) -> Array:
    """Your solver stops after a single sweep. If it has a loop, look at the stopping test:
    `w_old = w` names the same array and is no copy, so the two never differ."""
    return after(sweeps(X, y, lam), 1)


@fit_lasso.mistake
def one_step(X: Array, y: Array, lam: float) -> Array:
    """Your solver returns its very first step. Check that the loop carries the new weights into
    the next step, and that neither `return` nor the stopping test ends it at once."""
    return after(ista_steps(X, y, lam), 1)


@fit_lasso.mistake
def hard_threshold(X: Array, y: Array, lam: float) -> Array:
    """You set the small coefficients to zero but do not shrink the others. The L1 penalty pulls on
    every weight, so the threshold is soft."""
    return descend(X, y, lam, lambda rho, lam, square: rho / square * (abs(rho) > lam))


@fit_lasso.mistake
def threshold_after_dividing(X: Array, y: Array, lam: float) -> Array:
    """You divide by the column's squared norm first and still threshold at `lam`. Whatever divides
    the correlation has to divide the threshold too."""
    return descend(X, y, lam, lambda rho, lam, square: soft_update(rho / square, lam, 1))


@fit_lasso.mistake
def threshold_without_step(X: Array, y: Array, lam: float) -> Array:
    """You threshold at `lam` after a gradient step of size `1 / L`. The threshold has to be scaled
    by the step size too."""
    return fit_lasso(X, y, lam * datasets.top_eigenvalue(X))


@fit_lasso.mistake
def assumes_unit_columns(X: Array, y: Array, lam: float) -> Array:
    """Your update assumes columns of unit length. These are not normalised, so each update depends
    on its column's squared norm."""
    return descend(X, y, lam, lambda rho, lam, square: soft_update(rho, lam, 1))


@fit_lasso.mistake
def divides_by_norm(X: Array, y: Array, lam: float) -> Array:
    """Each update divides by the column's norm, where it needs the squared norm."""
    return descend(X, y, lam, lambda rho, lam, square: soft_update(rho, lam, square**0.5))


@fit_lasso.mistake
def no_negative_weights(X: Array, y: Array, lam: float) -> Array:
    """Your weights can never be negative: the threshold handles only the positive side. It should
    shrink towards zero from both sides."""
    return descend(X, y, lam, lambda rho, lam, square: max(rho - lam, 0.0) / square)


@fit_lasso.mistake
def loses_sign(X: Array, y: Array, lam: float) -> Array:
    """Your threshold shrinks the size of a coefficient but never puts its sign back."""
    return descend(X, y, lam, lambda rho, lam, square: max(abs(rho) - lam, 0.0) / square)


@fit_lasso.mistake
def pushes_negative_weights_away(X: Array, y: Array, lam: float) -> Array:
    """You subtract `lam` on the negative side as well, which pushes those weights away from zero.
    Shrinking moves them towards it."""
    return descend(X, y, lam, lambda rho, lam, square: (rho - lam) / square * (abs(rho) > lam))


@fit_lasso.mistake
def elastic_net(X: Array, y: Array, lam: float) -> Array:
    """You also add `lam` to each update's denominator, as in ridge. That adds a squared penalty,
    which the lasso does not have."""
    return descend(X, y, lam, lambda rho, lam, square: soft_update(rho, lam, square + lam))


@fit_lasso.mistake
def first_weight_unpenalised(X: Array, y: Array, lam: float) -> Array:
    """You leave the first weight unpenalised, as one does for an intercept. `X` has no intercept
    column here, and every weight is penalised."""
    stretch = np.append(1e5, np.ones(X.shape[1] - 1))
    return np.asarray(fit_lasso(X * stretch, y, lam) * stretch)


@fit_lasso.mistake
def one_feature_at_a_time(X: Array, y: Array, lam: float) -> Array:
    """You fit each column to `y` on its own. Each update has to use the residual that the other
    weights currently leave."""
    return np.asarray(soft(X.T @ y, lam) / np.sum(X**2, axis=0))


@fit_lasso.mistake
def screens_columns_once(X: Array, y: Array, lam: float) -> Array:
    """You rule out for good the columns whose correlation with `y` starts below `lam`. A column
    can become useful once the others are fitted."""
    return fit_lasso(X * (np.abs(X.T @ y) > lam), y, lam)


@fit_lasso.mistake
def closed_form(X: Array, y: Array, lam: float) -> Array:
    """The lasso has no closed form. Subtracting `lam` from Xᵀy assumes that every weight is
    positive, and can never make one zero."""
    return np.asarray(np.linalg.pinv(X.T @ X) @ (X.T @ y - lam))


@fit_lasso.mistake
def signs_from_least_squares(X: Array, y: Array, lam: float) -> Array:
    """The lasso has no closed form. You assume that the weights keep their least-squares signs,
    but the penalty sets some to zero."""
    return np.asarray(np.linalg.pinv(X.T @ X) @ (X.T @ y - lam * np.sign(np.linalg.pinv(X) @ y)))


for power in (0, 1):

    @fit_lasso.mistake
    def thresholds_least_squares(X: Array, y: Array, lam: float, power: int = power) -> Array:
        """You soft-threshold the least-squares weights once. That solves the lasso only when the
        columns are orthogonal; otherwise shrinking one weight changes what suits the rest."""
        return soft(np.linalg.pinv(X) @ y, lam / np.sum(X**2, axis=0) ** power)


@fit_lasso.mistake
def solves_ridge(X: Array, y: Array, lam: float) -> Array:
    """You solve ridge regression. The lasso penalises absolute values, and has no closed form."""
    return np.linalg.solve(X.T @ X + lam * np.eye(X.shape[1]), X.T @ y)


@fit_lasso.symptom
def never_exactly_zero(got: Array, want: Array, X: Array, y: Array, lam: float) -> bool | None:
    """Weights that should be zero only hover around it. That is what subgradient descent, a
    smoothed penalty and general-purpose optimisers do at the penalty's kink. Use a method with a
    soft-thresholding step."""
    if want.all() or not np.isfinite(got).all():
        return None
    unpenalised = np.linalg.lstsq(X, y)[0]
    is_near = np.linalg.norm(X @ (got - want)) < 0.6 * np.linalg.norm(X @ (unpenalised - want))
    return (bool(is_near) or None) if got.all() else False


@fit_lasso.symptom
def no_shrinkage(got: Array, want: Array, X: Array, y: Array, lam: float) -> bool | None:
    """You set some weights to zero but fit the others by plain least squares, as a hard threshold
    or a final refit does. The L1 penalty also shrinks the weights that it keeps."""
    if not got.any() or not np.isfinite(got).all():
        return None
    return bool(np.abs(X.T @ (y - X @ got))[got != 0].max() < 0.05 * lam)


@fit_lasso.symptom
def stuck_at_zero(got: Array, want: Array, X: Array, y: Array, lam: float) -> bool:
    """Your non-zero weights are right for the columns that you keep, but a weight that should be
    non-zero is stuck at zero. Every sweep has to reconsider every column."""
    pull = X.T @ (y - X @ got)
    is_balanced = np.all(np.abs(pull - lam * np.sign(got))[got != 0] < 0.01 * lam)
    return bool(got.any() and is_balanced and np.any(np.abs(pull) > 1.01 * lam))
