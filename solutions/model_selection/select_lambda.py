from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
from numpy.random import Generator

from autograder import Array, exercise

from .. import datasets, designs
from ..conventions import add_data_conventions
from ..datasets import Arguments, Completion, Regimes, Strategy, over, problems
from ..regression.kfold_cv import divides, folds, kfold_cv, uneven
from ..repeats import with_repeats
from .mse import mse

# Between the best error and the next. No case has a tie, so its answer is one number.
CLEAR_LEAD = 1e-7


@exercise(uses=[mse])
def select_lambda(X: Array, y: Array, lams: list[float], k: int) -> float:
    return lams[int(np.argmin(errors(X, y, lams, k)))]


def errors(X: Array, y: Array, lams: Any, k: int) -> Array:
    """`kfold_cv` for all the penalties at once."""
    return errors_on(X, y, lams, folds(len(y), k))


def errors_on(X: Array, y: Array, lams: Any, held_out: list[Array]) -> Array:
    by_fold = []
    for fold in held_out:
        U, s, Vt = np.linalg.svd(np.delete(X, fold, 0), full_matrices=False)
        weights = s * (np.delete(y, fold) @ U) / np.add.outer(lams, s**2) @ Vt
        by_fold.append(np.mean((weights @ X[fold].T - y[fold]) ** 2, axis=1))
    return np.asarray(np.mean(by_fold, axis=0))


# Chooses the candidates from a fine, rising grid of penalties, given the error at each.
Candidates = Callable[[Generator, Array, Array], Any]


def around_best(step: int, count: int = 3) -> Candidates:
    """The closer the candidates, the slighter the change to the error that moves the winner."""

    def choose(rng: Generator, grid: Array, error: Array) -> Array | None:
        places = error.argmin() + step * (np.arange(count) - rng.integers(1, count - 1))
        return rng.permutation(grid[places]) if places[0] >= 0 and places[-1] < len(grid) else None

    return choose


def best_in_middle(rng: Generator, grid: Array, error: Array) -> Array | None:
    """Code that cannot tell the errors apart falls back on the first or the last penalty."""
    lams = around_best(2)(rng, grid, error)
    return None if lams is None else np.sort(lams)


def best_at_end(is_largest: bool, is_last: bool) -> Candidates:
    def choose(rng: Generator, grid: Array, error: Array) -> Array | None:
        places = error.argmin() + (-25 if is_largest else 25) * np.arange(1, 4)
        if places.min() < 0 or places.max() >= len(grid):
            return None
        return np.asarray(grid[places[::-1] if is_last else places])

    return choose


def past_a_dip(rng: Generator, grid: Array, error: Array) -> Array | None:
    """Rising penalties whose error goes up before it falls to its least."""
    lams, error = grid[::45], error[::45]
    return lams if np.any(np.diff(error[: error.argmin()]) > 0) else None


def from_list(*values: float) -> Candidates:
    return lambda rng, grid, error: [values[i] for i in rng.permutation(len(values))]


def fine_grid(X: Array) -> Array:
    return datasets.top_eigenvalue(X) * np.geomspace(1e-4, 10, 400)


def if_clear(X: Array, y: Array, chosen: Any, k: int) -> Arguments | None:
    lams = chosen if isinstance(chosen, list) else [float(f"{lam:.4g}") for lam in chosen]
    best, *others = np.sort(errors(X, y, list(set(lams)), k))
    is_clear = all(other - best > CLEAR_LEAD * np.mean(y**2) for other in others)
    return (X, y, lams, k) if is_clear and datasets.ridge_is_stable(X, y, min(lams)) else None


def selection_case(
    suits: Callable[[int, int], bool], candidates: Candidates, size: float = 1.0
) -> Completion:
    def complete(rng: Generator, X: Array) -> Arguments | None:
        choices = [k for k in range(2, len(X) + 1) if suits(len(X), k)]
        if not choices:
            X = X[1:]
            choices = [k for k in range(2, len(X) + 1) if suits(len(X), k)]
        if not choices or not X.any():
            return None
        y, k = datasets.targets(rng, X, size), int(rng.choice(choices))
        grid = fine_grid(X)
        chosen = candidates(rng, grid, errors(X, y, grid, k))
        return None if chosen is None else if_clear(X, y, chosen, k)

    return complete


def regimes(suits: Callable[[int, int], bool]) -> Regimes:
    def few(n: int, k: int) -> bool:
        return suits(n, k) and k <= 3

    def tall(candidates: Candidates, size: float = 1.0) -> Strategy:
        return problems(designs.tall, selection_case(few, candidates, size), extra_rows=(4, 9))

    kinds = ["X has one column", "X has a column of ones", "X is huge"]
    shapes = {kind: designs.FULL_RANK[kind] for kind in kinds} | {
        "X and the penalties are tiny": designs.scaled(1e-5),
        "X has a repeated column": designs.repeated_column(),
        "X is wide": designs.shaped(designs.tall, lambda n, d: (n, n + 2)),
    }
    close = selection_case(few, around_best(1))
    return (
        over(shapes, close, extra_rows=(4, 9))
        | with_repeats(close, extra_rows=(4, 9))
        | {
            "the penalties are far apart": tall(around_best(50, count=5)),
            "the penalties are integers": tall(from_list(1, 2, 3, 5, 10)),
            "y is tiny": tall(best_in_middle, size=1e-7),
            "y is huge": tall(best_in_middle, size=1e7),
        }
    )


def any_tall(suits: Callable[[int, int], bool], candidates: Candidates, extra: int = 6) -> Strategy:
    complete = selection_case(suits, candidates)
    return problems(designs.tall, complete, columns=(2, 3), extra_rows=(extra, extra + 4))


def decided_by_the_cuts(rng: Generator, X: Array) -> Arguments | None:
    """Each way to cut ten rows into four folds has its own winner, so feedback can tell which."""
    y, grid = datasets.targets(rng, X), fine_grid(X)
    ways = [(3, 6, 8), (2, 4, 7), (2, 4, 6), (2, 5, 7)]
    places = {errors_on(X, y, grid, np.split(np.arange(10), cuts)).argmin() for cuts in ways}
    return if_clear(X, y, rng.permutation(grid[list(places)]), 4) if len(places) == 4 else None


def small_examples(suits: Callable[[int, int], bool]) -> Regimes:
    kinds = {"X has one column": designs.one_column(designs.whole), "X is tall": designs.whole}
    complete = selection_case(suits, from_list(0.5, 2, 3, 10))
    return over(kinds, complete, columns=(2, 2), extra_rows=(3, 6))


select_lambda.compare(
    "k divides n",
    points=6,
    cases=20,
    scale=0,
    given=regimes(divides)
    | {
        "k equals n": any_tall(lambda n, k: k == n, around_best(1), extra=2),
        "there is one penalty": any_tall(divides, from_list(2.5)),
        "one penalty is listed twice": any_tall(divides, from_list(0.5, 0.5, 4, 20)),
        "the best is the largest, and first": any_tall(divides, best_at_end(True, False)),
        "the best is the largest, and last": any_tall(divides, best_at_end(True, True)),
        "the best is the smallest, and first": any_tall(divides, best_at_end(False, False)),
        "the best is the smallest, and last": any_tall(divides, best_at_end(False, True)),
        "the error dips twice": any_tall(lambda n, k: k == 2 and divides(n, k), past_a_dip),
        "there are many penalties": any_tall(
            lambda n, k: k == 2 and divides(n, k), around_best(2, count=12)
        ),
    },
    examples=small_examples(divides),
)
select_lambda.compare(
    "k does not divide n",
    points=4,
    cases=15,
    scale=0,
    given=regimes(uneven)
    | {
        "several folds are longer": problems(
            designs.tall, decided_by_the_cuts, columns=(3, 3), extra_rows=(7, 7)
        ),
        "some folds have a single row": any_tall(lambda n, k: n / 2 < k < n, around_best(1), 3),
        "k is 5": any_tall(lambda n, k: k == 5 and n % k in (2, 3), around_best(1), extra=10),
    },
    examples=small_examples(uneven),
)


def least(error: Callable[..., Any], X: Array, y: Array, lams: list[float], k: int) -> float:
    return lams[int(np.argmin([error(X, y, lam, k) for lam in lams]))]


@select_lambda.alternative
def by_refitting(X: Array, y: Array, lams: list[float], k: int) -> float:
    return least(kfold_cv, X, y, lams, k)


@select_lambda.mistake
def returns_position(X: Array, y: Array, lams: list[float], k: int) -> int:
    """You return the position of the best penalty in `lams`. Return the penalty itself."""
    return lams.index(select_lambda(X, y, lams, k))


@select_lambda.mistake
def returns_least_error(X: Array, y: Array, lams: list[float], k: int) -> float:
    """You return the least error. Return the penalty that achieves it."""
    return float(errors(X, y, lams, k).min())


@select_lambda.mistake
def returns_every_error(X: Array, y: Array, lams: list[float], k: int) -> Array:
    """You return the error of every penalty. Return the one penalty whose error is least."""
    return errors(X, y, lams, k)


@select_lambda.mistake
def picks_the_worst(X: Array, y: Array, lams: list[float], k: int) -> float:
    """You pick the penalty with the largest error. Unlike a score, an error is better when it is
    lower."""
    return lams[int(errors(X, y, lams, k).argmax())]


@select_lambda.mistake
def always_the_smallest(X: Array, y: Array, lams: list[float], k: int) -> float:
    """You always pick the smallest penalty. That is what happens when the error is measured on the
    training rows, or when the minimum is taken over the penalties and not over their errors."""
    return min(lams)


@select_lambda.mistake
def always_the_first(X: Array, y: Array, lams: list[float], k: int) -> float:
    """You always return the first penalty. Does the penalty reach the fit, is the running total
    reset for each one, and is the `return` outside the loop?"""
    return lams[0]


@select_lambda.mistake
def always_the_last(X: Array, y: Array, lams: list[float], k: int) -> float:
    """You always return the last penalty. Do you update the best error so far, and return the best
    penalty and not the loop's variable?"""
    return lams[-1]


@select_lambda.mistake
def starts_too_low(X: Array, y: Array, lams: list[float], k: int) -> float:
    """Where the errors are huge, you return the first penalty. Start the best error so far at
    infinity, not at a large number."""
    return select_lambda(X, y, lams, k) if errors(X, y, lams, k).min() < 1e10 else lams[0]


@select_lambda.mistake
def position_in_sorted_list(X: Array, y: Array, lams: list[float], k: int) -> float:
    """You find the best position among the sorted penalties and look it up in the unsorted list."""
    return lams[int(errors(X, y, sorted(lams), k).argmin())]


for arrange in (list, sorted):

    @select_lambda.mistake
    def stops_at_first_rise(
        X: Array, y: Array, lams: list[float], k: int, arrange: Callable[..., Any] = arrange
    ) -> Any:
        """You stop as soon as the error goes up. It can come down again, so try every penalty."""
        rises = np.diff(errors(X, y, arrange(lams), k), append=np.inf) > 0
        return arrange(lams)[int(rises.argmax())]


for kept in (slice(1, None), slice(-1)):

    @select_lambda.mistake
    def skips_a_penalty(X: Array, y: Array, lams: list[float], k: int, kept: slice = kept) -> float:
        """You never try the first or the last penalty. Check the range of your loop."""
        return select_lambda(X, y, lams[kept], k)


@select_lambda.mistake
def truncates_the_penalty(X: Array, y: Array, lams: list[float], k: int) -> int:
    """You turn the best penalty into an integer, which cuts off its fractional part."""
    return int(select_lambda(X, y, lams, k))


@select_lambda.mistake
def averages_the_winners(X: Array, y: Array, lams: list[float], k: int) -> float:
    """You find the best penalty for each fold and average those. Average each penalty's errors over
    the folds first, and then pick once."""
    winners = []
    for fold in folds(len(y), k):
        A, b = np.delete(X, fold, 0), np.delete(y, fold)
        fits = [np.linalg.solve(A.T @ A + lam * np.eye(X.shape[1]), A.T @ b) for lam in lams]
        winners.append(lams[int(np.argmin([mse(y[fold], X[fold] @ w) for w in fits]))])
    return float(np.mean(winners))


@select_lambda.mistake
def penalty_times_n(X: Array, y: Array, lams: list[float], k: int) -> float:
    """You multiply the penalty by the number of rows. That is the convention in which the squared
    error is averaged over the rows. Here it is summed."""
    scaled = [(np.multiply(lams, len(y) - len(fold)), [fold]) for fold in folds(len(y), k)]
    return lams[int(np.argmin(sum(errors_on(X, y, *each) for each in scaled)))]


# A slip in the cross-validation shows here too, unless it leaves the order of the errors alone.
INHERITED = {
    "pooled_errors",
    "rmse",
    "absolute_errors",
    "median_of_folds",
    "best_fold",
    "first_fold_only",
    "last_fold_only",
    "skips_last_fold",
    "interleaved_folds",
    "drops_remainder",
    "remainder_never_validated",
    "remainder_in_last_fold",
    "longer_folds_last",
    "evenly_spaced_edges",
    "fold_size_rounded_up",
    "always_leave_one_out",
    "train_and_validation_swapped",
    "broadcast_residual",
    "penalty_in_validation_error",
    "fits_intercept",
    "penalty_times_n",
    "half_penalty",
    "double_penalty",
}
for known in kfold_cv.mistakes:
    if known.id in INHERITED:
        picks: Any = partial(least, known.function)
        picks.__name__, picks.__doc__ = known.id, known.message
        select_lambda.mistake(picks)

add_data_conventions(select_lambda)
