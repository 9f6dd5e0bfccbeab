import math
from collections.abc import Callable, Iterable
from contextvars import ContextVar, copy_context
from functools import cache, partial
from itertools import combinations, pairwise

import numpy as np
from numpy.random import Generator

from autograder import Array, exercise

from .. import datasets, designs
from ..conventions import add_data_conventions, add_penalty_conventions, spread
from ..datasets import Arguments, Completion, Regimes, by_hand, over, penalty, problems
from ..repeats import with_repeats
from .fit_ridge import fit_ridge


@exercise(uses=[fit_ridge])
def kfold_cv(X: Array, y: Array, lam: float, k: int) -> float:
    return mean_mse(residuals(X, y, lam, folds(len(y), k)))


def folds(n: int, k: int) -> list[Array]:
    edges = (i * (n // k) + min(i, n % k) for i in range(k + 1))
    return [np.arange(start, end) for start, end in pairwise(edges)]


def residuals(X: Array, y: Array, lam: float, held_out: Iterable[Array]) -> list[Array]:
    found = []
    for fold in held_out:
        rest = np.ones(len(y), bool)
        rest[fold] = False
        found.append(X[fold] @ fit_ridge(X[rest], y[rest], lam) - y[fold])
    return found


def mean_square(r: Array) -> float:
    return float(np.vdot(r, r) / r.size)


# A mistake that replaces this combines with every mistake about the folds.
fold_score: ContextVar[Callable[[Array], float]] = ContextVar("fold_score", default=mean_square)


def mean_mse(by_fold: Iterable[Array]) -> float:
    scores = list(map(fold_score.get(), by_fold))
    return sum(scores) / len(scores) if scores else math.nan


def scored_by(score: Callable[[Array], float], X: Array, y: Array, lam: float, k: int) -> float:
    context = copy_context()
    context.run(fold_score.set, score)
    return context.run(kfold_cv, X, y, lam, k)


def cv_case(
    suits: Callable[[int, int], bool],
    lam: Callable[[Generator, Array], float] = penalty,
    size: float = 1.0,
) -> Completion:
    """A case whose number of rows and of folds `suits(n, k)`. Rows are dropped until one does."""

    def complete(rng: Generator, X: Array) -> Arguments | None:
        for n in range(len(X), 1, -1):
            if choices := [k for k in range(2, n + 1) if suits(n, k)]:
                arguments = X[-n:], datasets.targets(rng, X[-n:], size), lam(rng, X)
                is_fair = datasets.ridge_is_stable(*arguments)
                return (*arguments, int(rng.choice(choices))) if is_fair else None
        return None

    return complete


def integer(rng: Generator, X: Array) -> int:
    return datasets.small_integer(rng)


def small_examples(suits: Callable[[int, int], bool]) -> Regimes:
    kinds = {
        "X has one column": designs.one_column(designs.whole),
        "X has repeated rows": designs.repeated_rows(designs.one_column(designs.whole)),
        "X is tall": designs.whole,
    }
    return over(kinds, cv_case(suits, integer), columns=(2, 2), extra_rows=(1, 5)) | by_hand(
        {"X is wide": designs.shaped(designs.whole, lambda n, d: (3, 4))}, cv_case(suits, integer)
    )


def divides(n: int, k: int) -> bool:
    return n % k == 0


def uneven(n: int, k: int) -> bool:
    return n % k != 0


def tall(suits: Callable[[int, int], bool], low: int, high: int) -> datasets.Strategy:
    return problems(designs.tall, cv_case(suits), columns=(2, 3), extra_rows=(low, high))


def error_scale(X: Array, y: Array, lam: float, k: int) -> float:
    return float(np.mean(y**2))


def of_kind(suits: Callable[[int, int], bool], *kinds: str) -> Regimes:
    shared = designs.FULL_RANK | designs.RANK_DEFICIENT
    return over({kind: shared[kind] for kind in kinds}, cv_case(suits), extra_rows=(4, 14))


def few_equal(n: int, k: int) -> bool:
    """Each fold costs a fit, so the regimes that are about the data have few."""
    return divides(n, k) and k <= 3


def few_uneven(n: int, k: int) -> bool:
    return uneven(n, k) and k <= 3


EQUAL_FOLDS = {
    "k is 3": tall(lambda n, k: k == 3 and divides(n, k), 8, 14),
    "k is 5": tall(lambda n, k: k == 5 and divides(n, k), 8, 25),
    "k equals n": tall(lambda n, k: k == n, 2, 4),
    "X has two rows": tall(lambda n, k: n == 2, 1, 1),
    **of_kind(few_equal, "X has one column", "X has a column of ones", "X has a repeated column"),
    **of_kind(few_equal, "X is tiny", "X is huge"),
    **with_repeats(cv_case(few_equal), extra_rows=(6, 14)),
    "X is wide": problems(designs.wide(), cv_case(few_equal), columns=(4, 7)),
    "lam is an integer": problems(designs.tall, cv_case(few_equal, integer)),
    "lam is tiny": problems(
        designs.conditioned(100, 500), cv_case(few_equal, partial(penalty, low=1e-6, high=1e-5))
    ),
    "y is tiny": problems(designs.tall, cv_case(few_equal, size=1e-5)),
}
UNEVEN_FOLDS = {
    "one fold is longer than the rest": tall(lambda n, k: n % k == 1 and 2 < k < 5, 6, 20),
    "one fold is shorter than the rest": tall(lambda n, k: n % k == k - 1 and 2 < k < 5, 6, 20),
    "some folds have a single row": tall(lambda n, k: n / 2 + 1 < k < n, 3, 5),
    "k is above 10": tall(lambda n, k: k == 11 and 1 < n % k < 10, 22, 30),
    **of_kind(few_uneven, "X holds only zeros and ones", "X has repeated rows", "X has many rows"),
    "X is square": problems(designs.square(), cv_case(few_uneven), columns=(4, 7)),
    "lam is an integer": problems(designs.tall, cv_case(few_uneven, integer)),
    "y is huge": problems(designs.offset, cv_case(few_uneven, size=1e6)),
}
for name, points, given, suits in [
    ("k divides n", 6, EQUAL_FOLDS, divides),
    ("k does not divide n", 4, UNEVEN_FOLDS, uneven),
]:
    small = small_examples(suits)
    kfold_cv.compare(
        name, points=points, given=given, examples=small, cases=len(given), scale=error_scale
    )


@kfold_cv.alternative
def without_refitting(X: Array, y: Array, lam: float, k: int) -> float:
    M = np.linalg.inv(X @ X.T + lam * np.eye(len(y)))
    return mean_mse(np.linalg.solve(M[np.ix_(f, f)], M[f] @ y) for f in folds(len(y), k))


def over_folds(X: Array, y: Array, lam: float, edges: Iterable[int]) -> float:
    """The error with folds that run from each edge to the next."""
    return mean_mse(residuals(X, y, lam, (np.arange(a, b) for a, b in pairwise(edges) if b > a)))


def fold_residuals(X: Array, y: Array, lam: float, k: int) -> list[Array]:
    return residuals(X, y, lam, folds(len(y), k))


@kfold_cv.mistake
def pooled_errors(X: Array, y: Array, lam: float, k: int) -> float:
    """You pool the squared errors of all rows, which weights each fold by its size. Take each
    fold's mean first, and then the plain mean of those."""
    return mean_mse([np.concatenate(fold_residuals(X, y, lam, k))])


@kfold_cv.mistake
def sums_over_folds(X: Array, y: Array, lam: float, k: int) -> float:
    """You add up the folds' errors and never divide by `k`."""
    return k * kfold_cv(X, y, lam, k)


@kfold_cv.mistake
def sums_within_folds(X: Array, y: Array, lam: float, k: int) -> float:
    """You sum the squared errors within each fold. Each fold contributes its mean."""
    return scored_by(lambda r: float(np.vdot(r, r)), X, y, lam, k)


@kfold_cv.mistake
def total_squared_error(X: Array, y: Array, lam: float, k: int) -> float:
    """You return the total squared error. Average within each fold, and then over the folds."""
    return float(sum(r @ r for r in fold_residuals(X, y, lam, k)))


@kfold_cv.mistake
def half_mse(X: Array, y: Array, lam: float, k: int) -> float:
    """Your error is half the mean squared error. The ½ belongs to the training objective, not to
    the validation score."""
    return kfold_cv(X, y, lam, k) / 2


@kfold_cv.mistake
def rmse(X: Array, y: Array, lam: float, k: int) -> float:
    """You average each fold's root mean squared error. The mean squared error has no root."""
    return scored_by(lambda r: math.sqrt(mean_square(r)), X, y, lam, k)


@kfold_cv.mistake
def absolute_errors(X: Array, y: Array, lam: float, k: int) -> float:
    """You average absolute errors instead of squared ones."""
    return scored_by(lambda r: np.abs(r).sum() / r.size, X, y, lam, k)


@kfold_cv.mistake
def squares_the_mean(X: Array, y: Array, lam: float, k: int) -> float:
    """You square the mean residual, so errors of opposite sign cancel. Square first, then
    average."""
    return mean_mse(r.mean(keepdims=True) for r in fold_residuals(X, y, lam, k))


@kfold_cv.mistake
def norm_not_squared(X: Array, y: Array, lam: float, k: int) -> float:
    """You divide the norm of the residuals by the fold's size, without squaring the norm."""
    return float(np.mean([np.linalg.norm(r) / len(r) for r in fold_residuals(X, y, lam, k)]))


@kfold_cv.mistake
def divides_by_shortest_fold(X: Array, y: Array, lam: float, k: int) -> float:
    """You divide every fold's squared error by `n // k`, though some folds have one more row."""
    return float(np.mean([r @ r / (len(y) // k) for r in fold_residuals(X, y, lam, k)]))


@kfold_cv.mistake
def returns_each_fold(X: Array, y: Array, lam: float, k: int) -> Array:
    """You return the error of each fold. The answer is one number, their mean."""
    return np.array(list(map(fold_score.get(), fold_residuals(X, y, lam, k))))


@kfold_cv.mistake
def median_of_folds(X: Array, y: Array, lam: float, k: int) -> float:
    """You take the median of the folds' errors instead of their mean."""
    return float(np.median(returns_each_fold(X, y, lam, k)))


@kfold_cv.mistake
def best_fold(X: Array, y: Array, lam: float, k: int) -> float:
    """You return the error of the best fold, which is too optimistic. Average over all folds."""
    return float(np.min(returns_each_fold(X, y, lam, k)))


@kfold_cv.mistake
def first_fold_only(X: Array, y: Array, lam: float, k: int) -> float:
    """Only the first fold counts. Is your `return` inside the loop, or does the fold never move
    on?"""
    return mean_mse(fold_residuals(X, y, lam, k)[:1])


@kfold_cv.mistake
def last_fold_only(X: Array, y: Array, lam: float, k: int) -> float:
    """Only the last fold counts. Each pass of your loop replaces the error of the one before."""
    return mean_mse(fold_residuals(X, y, lam, k)[-1:])


@kfold_cv.mistake
def skips_last_fold(X: Array, y: Array, lam: float, k: int) -> float:
    """Your loop stops one fold early, so the last fold is never validated."""
    return mean_mse(fold_residuals(X, y, lam, k)[:-1])


@kfold_cv.mistake
def skips_first_fold(X: Array, y: Array, lam: float, k: int) -> float:
    """Your loop starts one fold late, so the first fold is never validated."""
    return mean_mse(fold_residuals(X, y, lam, k)[1:])


@kfold_cv.mistake
def skips_single_row_folds(X: Array, y: Array, lam: float, k: int) -> float:
    """You skip folds that have only one row. They count like any other, and in leave-one-out they
    are all there is."""
    return mean_mse(r for r in fold_residuals(X, y, lam, k) if len(r) > 1)


@kfold_cv.mistake
def interleaved_folds(X: Array, y: Array, lam: float, k: int) -> float:
    """You put every k-th row in a fold. The folds are contiguous blocks of rows."""
    order = np.argsort(np.arange(len(y)) % k, kind="stable")
    return kfold_cv(X[order], y[order], lam, k)


@kfold_cv.mistake
def drops_remainder(X: Array, y: Array, lam: float, k: int) -> float:
    """When `k` does not divide `n`, you leave the last `n % k` rows out altogether. The first
    `n % k` folds should each take one more row."""
    kept = len(y) // k * k
    return kfold_cv(X[:kept], y[:kept], lam, k)


@kfold_cv.mistake
def remainder_never_validated(X: Array, y: Array, lam: float, k: int) -> float:
    """Every fold of yours has `n // k` rows, so the last `n % k` rows are always trained on and
    never validated. The first `n % k` folds should each take one more row."""
    return over_folds(X, y, lam, len(y) // k * np.arange(k + 1))


@kfold_cv.mistake
def remainder_in_last_fold(X: Array, y: Array, lam: float, k: int) -> float:
    """Your last fold takes all the leftover rows. They go to the first `n % k` folds, one each."""
    return over_folds(X, y, lam, [*(len(y) // k * np.arange(k)), len(y)])


@kfold_cv.mistake
def longer_folds_last(X: Array, y: Array, lam: float, k: int) -> float:
    """Your longer folds come last. It is the first `n % k` folds that have one more row."""
    return kfold_cv(X[::-1], y[::-1], lam, k)


@kfold_cv.mistake
def remainder_in_first_fold(X: Array, y: Array, lam: float, k: int) -> float:
    """Your first fold takes all the leftover rows. They go to the first `n % k` folds, one each."""
    return remainder_in_last_fold(X[::-1], y[::-1], lam, k)


for rounding in (np.floor, np.round, np.ceil):

    @kfold_cv.mistake
    def evenly_spaced_edges(
        X: Array, y: Array, lam: float, k: int, rounding: np.ufunc | Callable[..., Array] = rounding
    ) -> float:
        """You place the folds' edges at multiples of `n / k`, which scatters the longer folds. It
        is the first `n % k` folds that have one more row."""
        return over_folds(X, y, lam, rounding(np.arange(k + 1) * len(y) / k).astype(int))


@kfold_cv.mistake
def fold_size_rounded_up(X: Array, y: Array, lam: float, k: int) -> float:
    """You round the fold size up for every fold, so the last ones are too short or empty. Only the
    first `n % k` folds have the extra row."""
    return over_folds(X, y, lam, np.minimum(-(-len(y) // k) * np.arange(k + 1), len(y)))


@kfold_cv.mistake
def folds_one_row_short(X: Array, y: Array, lam: float, k: int) -> float:
    """Each validation fold stops one row short. The end of a slice or a range is already
    excluded."""
    return mean_mse(residuals(X, y, lam, (f[:-1] for f in folds(len(y), k))))


@kfold_cv.mistake
def overlapping_folds(X: Array, y: Array, lam: float, k: int) -> float:
    """Your folds have the right sizes but start at multiples of `n // k`, so they overlap. Each
    fold starts where the one before it ends."""
    shifted = (f - f[0] + i * (len(y) // k) for i, f in enumerate(folds(len(y), k)))
    return mean_mse(residuals(X, y, lam, shifted))


@kfold_cv.mistake
def k_as_fold_size(X: Array, y: Array, lam: float, k: int) -> float:
    """You take `k` for the number of rows in a fold. It is the number of folds."""
    return over_folds(X, y, lam, [*range(0, len(y), k), len(y)])


@kfold_cv.mistake
def always_leave_one_out(X: Array, y: Array, lam: float, k: int) -> float:
    """You hold out one row at a time, whatever `k` is. There should be `k` folds."""
    return kfold_cv(X, y, lam, len(y))


Rows = Callable[[Array, Array], Array]


def split_by(X: Array, y: Array, lam: float, k: int, train: Rows, test: Rows) -> float:
    """The error when `train` and `test` pick the rows, given a fold and the rows outside it."""
    splits = [(fold, np.delete(np.arange(len(y)), fold)) for fold in folds(len(y), k)]
    picked = [(train(*split), test(*split)) for split in splits]
    return mean_mse(X[b] @ fit_ridge(X[a], y[a], lam) - y[b] for a, b in picked)


@kfold_cv.mistake
def trains_on_everything(X: Array, y: Array, lam: float, k: int) -> float:
    """You fit on all the rows, including the fold that you then validate on. That leak makes the
    error too optimistic."""
    return split_by(X, y, lam, k, np.append, lambda fold, rest: fold)


@kfold_cv.mistake
def training_error(X: Array, y: Array, lam: float, k: int) -> float:
    """You measure the error on the rows that you trained on, not on the held-out fold."""
    return split_by(X, y, lam, k, lambda fold, rest: rest, lambda fold, rest: rest)


@kfold_cv.mistake
def validates_on_everything(X: Array, y: Array, lam: float, k: int) -> float:
    """You measure each model's error on all the rows, not only on its held-out fold."""
    return split_by(X, y, lam, k, lambda fold, rest: rest, np.append)


@kfold_cv.mistake
def train_and_validation_swapped(X: Array, y: Array, lam: float, k: int) -> float:
    """You train on the fold and validate on the rest. It is the fold that is held out."""
    return split_by(X, y, lam, k, lambda fold, rest: fold, lambda fold, rest: rest)


@kfold_cv.mistake
def trains_on_the_fold(X: Array, y: Array, lam: float, k: int) -> float:
    """You train on the same fold that you validate on. Train on all the other rows."""
    return split_by(X, y, lam, k, lambda fold, rest: fold, lambda fold, rest: fold)


@kfold_cv.mistake
def training_set_loses_a_row(X: Array, y: Array, lam: float, k: int) -> float:
    """The row just after each fold is missing from its training set. A slice's end is excluded,
    so the training rows resume right there."""
    return split_by(X, y, lam, k, lambda f, rest: rest[rest != f[-1] + 1], lambda f, rest: f)


@kfold_cv.mistake
def validation_row_leaks(X: Array, y: Array, lam: float, k: int) -> float:
    """The last row of each fold is also in its training set. Check where your slices end."""
    return split_by(X, y, lam, k, lambda f, rest: np.append(rest, f[-1]), lambda f, rest: f)


@kfold_cv.mistake
def splits_by_value(X: Array, y: Array, lam: float, k: int) -> float:
    """You pick training rows by their values, so a repeat of a held-out row is dropped too. Split
    by position."""

    def unlike_the_fold(fold: Array, rest: Array) -> Array:
        return np.asarray(rest[~(X[rest, None] == X[fold]).all(axis=2).any(axis=1)])

    return split_by(X, y, lam, k, unlike_the_fold, lambda fold, rest: fold)


@kfold_cv.mistake
def broadcast_residual(X: Array, y: Array, lam: float, k: int) -> float:
    """You subtract a flat array and a column, which broadcasts to a matrix of every prediction
    against every target. Give the predictions and `y` the same shape."""
    pairs = zip(fold_residuals(X, y, lam, k), folds(len(y), k), strict=True)
    return mean_mse((r + y[f])[:, None] - y[f] for r, f in pairs)


@kfold_cv.mistake
def penalty_in_validation_error(X: Array, y: Array, lam: float, k: int) -> float:
    """You add the ridge penalty to the validation error. It is only for fitting."""
    fits = [fit_ridge(np.delete(X, f, 0), np.delete(y, f), lam) for f in folds(len(y), k)]
    return kfold_cv(X, y, lam, k) + lam * float(np.mean([w @ w for w in fits]))


@kfold_cv.mistake
def fits_intercept(X: Array, y: Array, lam: float, k: int) -> float:
    """You centre each training set, which fits an intercept. This ridge model has none."""
    errors = []
    for f in folds(len(y), k):
        centred = X - np.delete(X, f, 0).mean(axis=0), y - np.delete(y, f).mean()
        errors += residuals(*centred, lam, [f])
    return mean_mse(errors)


@kfold_cv.mistake
def standardises_each_fold(X: Array, y: Array, lam: float, k: int) -> float:
    """You standardise the columns within each split. Nothing is centred or scaled here."""
    errors = []
    for f in folds(len(y), k):
        train = np.delete(X, f, 0)
        errors += residuals((X - train.mean(axis=0)) / spread(train), y, lam, [f])
    return mean_mse(errors)


@kfold_cv.symptom
def shuffles_rows(got: float, want: float, X: Array, y: Array, lam: float, k: int) -> bool | None:
    """Your folds have the right sizes but hold other rows, as happens when the rows are shuffled
    or sorted first. Keep them in their given order."""
    if len(y) > 7:
        return None  # too many ways to deal the rows
    error = cache(lambda fold: mean_mse(residuals(X, y, lam, [np.array(fold)])))

    def totals(rows: tuple[int, ...], sizes: list[int]) -> list[float]:
        if not sizes:
            return [0.0]
        return [
            error(fold) + rest
            for fold in combinations(rows, sizes[0])
            for rest in totals(tuple(row for row in rows if row not in fold), sizes[1:])
        ]

    dealt = np.array(totals(tuple(range(len(y))), list(map(len, folds(len(y), k)))))
    return bool(np.any(np.abs(dealt / k - got) <= 1e-7 * got)) and not math.isclose(got, want)


add_penalty_conventions(kfold_cv)
add_data_conventions(kfold_cv)
