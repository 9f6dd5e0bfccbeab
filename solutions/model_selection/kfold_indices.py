from collections.abc import Callable
from typing import Any

import numpy as np
from hypothesis import strategies as st

from autograder import Array, exercise

from ..datasets import Strategy

Split = list[tuple[Array, Array]]
LARGE = 100  # rows, from which chance alone never makes a shuffle look ordered or repeat


def split_with_each_seed(student: Callable[..., Any], n: int, k: int, seeds: list[int]) -> Any:
    splits = (student(n, k, seed) for seed in seeds)
    return [list(split) if hasattr(split, "__next__") else split for split in splits]


@exercise(call=split_with_each_seed)
def kfold_indices(n: int, k: int, seed: int) -> Split:
    return with_complements(n, np.array_split(np.random.default_rng(seed).permutation(n), k))


def with_complements(n: int, folds: list[Array]) -> Split:
    return [(np.setdiff1d(np.arange(n), fold), fold) for fold in folds]


def sides(split: Any, side: int) -> list[list[Any]]:
    """The train sets (0) or the validation sets (1), each sorted."""
    return [sorted(np.ravel(rows[side]).tolist()) for rows in [(a, b) for a, b in split]]


def holds_each_row_once(rows: list[Any], n: int) -> bool:
    return sorted(rows) == list(range(n)) and set(map(type, rows)) == {int}


def joined(sets: list[list[Any]]) -> list[Any]:
    return [row for rows in sets for row in rows]


def sharing(splits: Any, n: int, distance: int) -> float:
    """How often two rows at this distance are in the same validation set."""
    fold_of = np.zeros((len(splits), n))
    for labels, split in zip(fold_of, splits, strict=True):
        for label, rows in enumerate(sides(split, 1)):
            labels[rows] = label
    return float(np.mean(fold_of[:, distance:] == fold_of[:, :-distance]))


def distinct_splits(splits: Any) -> int:
    return len({str(sorted(sides(split, 1))) for split in splits})


def splits(
    rows: tuple[int, int],
    suits: Callable[[int, int], bool],
    steps: tuple[int, ...] = (0,),
    seeds: tuple[int, int] = (1, 99),
) -> Strategy:
    """Cases whose `n` and `k` suit, with a seed for each of the `steps` from the first."""
    sizes = [(n, k) for n in range(rows[0], rows[1] + 1) for k in range(2, n + 1) if suits(n, k)]
    return st.builds(
        lambda size, seed: (*size, [seeds[0] + seed + step for step in steps]),
        st.sampled_from(sizes),
        st.integers(0, seeds[1] - seeds[0]),
    )


def divides(n: int, k: int) -> bool:
    return n % k == 0 and k < min(n, 6)


def uneven(n: int, k: int) -> bool:
    return n % k > 0 and k < 6


HUGE_SEEDS = (2**31 - 2000, 2**31 - 1950)
SIZES = {
    "k divides n": splits((6, 30), divides),
    "one fold is longer than the rest": splits((7, 30), lambda n, k: n % k == 1 and 2 < k < 7),
    "one fold is shorter than the rest": splits((7, 30), lambda n, k: n % k == k - 1 and 2 < k < 7),
    "k is 2 and n is odd": splits((3, 21), lambda n, k: k == 2 and n % 2 == 1),
    "k equals n": splits((3, 9), lambda n, k: k == n),
    "n is 2": splits((2, 2), lambda n, k: True),
    "some folds have a single row": splits((5, 11), lambda n, k: n / 2 < k < n),
    "k is above 10": splits((25, 40), lambda n, k: k == 11 and n % k > 1),
    "n is large": splits((260, 275), lambda n, k: k == 3),
    # Edges computed as i * (n / k) can land just short of n.
    "n / k is inexact as a float": splits((8, 62), lambda n, k: k < 12 and int(k * (n / k)) < n),
}
SMALL_SIZES = {
    "k divides n": splits((4, 6), divides, seeds=(0, 9)),
    "k does not divide n": splits((3, 8), uneven, seeds=(0, 9)),
    "k equals n": splits((2, 3), lambda n, k: k == n, seeds=(0, 9)),
}
PARTITION = "every row is in exactly one of k validation sets"


@kfold_indices.criterion(
    PARTITION, points=3, given=SIZES, examples=SMALL_SIZES, cases=10, any_form=True
)
def partitions_the_rows(got: Any, want: Any, n: int, k: int, seeds: list[int]) -> bool | str:
    sets = sides(got[0], 1)
    if len(sets) != k:
        return f"There should be {k} pairs, but you return {len(sets)}."
    return holds_each_row_once(joined(sets), n) or (
        f"Together, the validation sets should hold each of the integers 0 to {n - 1} once."
    )


@kfold_indices.criterion(
    "their sizes differ by at most one", points=2, given=SIZES, after=PARTITION, any_form=True
)
def sizes_are_even(got: Any, want: Any, n: int, k: int, seeds: list[int]) -> bool | str:
    sizes = [len(rows) for rows in sides(got[0], 1)]
    return max(sizes) - min(sizes) <= 1 or f"Your validation sets have the sizes {sizes}."


@kfold_indices.criterion(
    "each train set is the other rows", points=2, given=SIZES, after=PARTITION, any_form=True
)
def trains_on_the_rest(got: Any, want: Any, n: int, k: int, seeds: list[int]) -> bool | str:
    pairs = zip(sides(got[0], 0), sides(got[0], 1), strict=True)
    return all(holds_each_row_once(train + validation, n) for train, validation in pairs) or (
        f"Together, the two arrays of a pair should hold each of the integers 0 to {n - 1} once."
    )


AGAIN = (0, 1, 0)


@kfold_indices.criterion(
    "the same seed gives the same split",
    points=1,
    cases=8,
    after=PARTITION,
    any_form=True,
    given={
        "k divides n": splits((24, 40), divides, AGAIN),
        "k does not divide n": splits((24, 40), uneven, AGAIN),
        "the seed is 0": splits((24, 40), lambda n, k: k < 5, AGAIN, seeds=(0, 0)),
        "the seed is huge": splits((24, 40), lambda n, k: k < 5, AGAIN, HUGE_SEEDS),
    },
    examples={"n is small": splits((5, 8), lambda n, k: k < 4, AGAIN, seeds=(0, 1))},
)
def repeats_for_one_seed(got: Any, want: Any, n: int, k: int, seeds: list[int]) -> bool | str:
    return all(sides(got[0], side) == sides(got[-1], side) for side in (0, 1)) or (
        f"Two calls with the seed {seeds[0]} gave different splits."
    )


STEPS = (0, 1, 2, 10, 42, 1024)


@kfold_indices.criterion(
    "each seed shuffles the rows in its own way",
    points=2,
    cases=4,
    after=PARTITION,
    any_form=True,
    given={
        "k divides n": splits((120, 135), lambda n, k: k == 4 and n % k == 0, STEPS),
        "k does not divide n": splits((120, 135), lambda n, k: k == 3 and n % k > 0, STEPS),
        "one seed is 0": splits((120, 135), lambda n, k: k == 2, STEPS, seeds=(0, 0)),
        "the seeds are huge": splits((120, 135), lambda n, k: k == 2, STEPS, HUGE_SEEDS),
    },
    examples={"n is small": splits((8, 8), lambda n, k: k < 4, STEPS, seeds=(0, 2))},
)
def shuffles_by_seed(got: Any, want: Any, n: int, k: int, seeds: list[int]) -> bool | str:
    if distinct_splits(got) < (len(seeds) if n >= LARGE else 2):
        return "Different seeds gave the same validation sets."
    for distance in (1, k) if n >= LARGE else ():
        # A margin of 0.2 is ten standard deviations of a fair shuffle.
        if (share := sharing(got, n, distance)) > 1 / k + 0.2:
            return (
                f"Rows that are {distance} apart share a validation set {share:.0%} of the time. "
                f"After a shuffle that would be about {1 / k:.0%}."
            )
    return True


@kfold_indices.alternative
def deals_labels(n: int, k: int, seed: int) -> Split:
    labels = np.random.RandomState(seed).permutation(n) % k
    return [(np.flatnonzero(labels != i), np.flatnonzero(labels == i)) for i in range(k)]


# Right answers are random, so mistakes are told by their symptoms and not by their values.
Sets = list[list[Any]]


def symptom_of_split(holds: Callable[[Sets, Sets, int, int], bool | None]) -> None:
    """Register `holds(trains, validations, n, k)`, about the split for the first seed."""

    def of_answer(got: Any, want: Any, n: int, k: int, seeds: list[int]) -> bool | None:
        try:
            trains, validations = sides(got[0], 0), sides(got[0], 1)
        except TypeError, ValueError:
            return False
        # The cases with several seeds are about randomness, which is another matter.
        return holds(trains, validations, n, k) if len(seeds) == 1 else None

    of_answer.__name__, of_answer.__doc__ = holds.__name__, holds.__doc__
    kfold_indices.symptom(of_answer)


def is_split(trains: Sets, validations: Sets, n: int) -> bool:
    return holds_each_row_once(joined(validations), n)


@kfold_indices.symptom
def returns_folds_only(got: Any, want: Any, n: int, k: int, seeds: list[int]) -> bool:
    """You return only the validation sets. Each of the `k` entries is a pair
    `(train, validation)`."""
    return len(got[0]) == k and holds_each_row_once(np.concatenate(got[0]).tolist(), n)


@kfold_indices.symptom
def returns_one_pair(got: Any, want: Any, n: int, k: int, seeds: list[int]) -> bool:
    """You return a single pair. Is your `return` inside the loop? There should be `k` pairs."""
    pair = got[0][0] if len(got[0]) == 1 else got[0]
    return len(pair) == 2 and holds_each_row_once(np.concatenate(pair).tolist(), n)


@kfold_indices.symptom
def returns_two_lists(got: Any, want: Any, n: int, k: int, seeds: list[int]) -> bool:
    """You return all the train sets and then all the validation sets. Pair each train set with its
    own validation set."""
    trains, validations = got[0]
    return len(trains) == k and holds_each_row_once(np.concatenate(validations).tolist(), n)


@symptom_of_split
def train_and_validation_swapped(trains: Sets, validations: Sets, n: int, k: int) -> bool:
    """Your pairs are `(validation, train)`. The train set comes first."""
    return is_split(validations, trains, n) and len(joined(validations)) == n * (k - 1)


@symptom_of_split
def returns_masks(trains: Sets, validations: Sets, n: int, k: int) -> bool:
    """You return masks of `True` and `False`. The arrays should hold the row numbers themselves."""
    return {type(row) for row in joined(validations)} == {bool}


@symptom_of_split
def float_indices(trains: Sets, validations: Sets, n: int, k: int) -> bool:
    """Your indices are floats, which NumPy refuses as indices. Joining an array with an empty list,
    or starting from `np.zeros` or `np.linspace`, makes floats."""
    return float in {type(row) for row in joined(trains + validations)}


@symptom_of_split
def counts_from_one(trains: Sets, validations: Sets, n: int, k: int) -> bool:
    """Your rows are numbered from 1 to `n`. Indices run from 0 to `n - 1`."""
    return sorted(joined(validations)) == list(range(1, n + 1))


@symptom_of_split
def remainder_never_validated(trains: Sets, validations: Sets, n: int, k: int) -> bool:
    """Every validation set of yours has `n // k` rows, so `n % k` rows are never validated. Give
    that many of the sets one more row each."""
    rows = joined(validations)
    sizes = [len(each) for each in validations]
    return n % k > 0 and sizes == [n // k] * k and len(set(rows)) == len(rows)


@symptom_of_split
def remainder_in_one_fold(trains: Sets, validations: Sets, n: int, k: int) -> bool:
    """One validation set takes all the leftover rows. Spread them out, one to a set."""
    return n % k > 1 and sorted(map(len, validations)) == [n // k] * (k - 1) + [n // k + n % k]


@symptom_of_split
def remainder_as_extra_folds(trains: Sets, validations: Sets, n: int, k: int) -> bool:
    """You cut off `n // k` rows at a time, so the leftover rows make extra folds. There should be
    exactly `k`, some with one more row."""
    sizes = [len(rows) for rows in validations]
    return len(sizes) > k and sum(sizes) == n and sizes[:k] == [n // k] * k


@symptom_of_split
def fold_size_rounded_up(trains: Sets, validations: Sets, n: int, k: int) -> bool:
    """You round the fold size up for every fold, so the last ones are too short or empty. Only
    `n % k` of them have the extra row."""
    size = -(-n // k)
    sizes = [len(rows) for rows in validations if rows]
    return n % k > 0 and sizes == [min(size, n - start) for start in range(0, n, size)]


@symptom_of_split
def k_as_fold_size(trains: Sets, validations: Sets, n: int, k: int) -> bool:
    """You take `k` for the number of rows in a fold. It is the number of folds."""
    return len(validations) in (n // k, -(-n // k)) and len(validations[0]) >= k != len(validations)


@symptom_of_split
def skips_a_fold(trains: Sets, validations: Sets, n: int, k: int) -> bool:
    """You return `k - 1` pairs, so one fold is never validated. Check the range of your loop."""
    return len(validations) == k - 1 and len(joined(validations)) < n


@symptom_of_split
def validation_sets_overlap(trains: Sets, validations: Sets, n: int, k: int) -> bool | None:
    """Some rows are in several validation sets. That happens when each fold is drawn afresh, when
    rows are drawn with replacement, or when a fold starts before the last one ends. Shuffle once,
    and cut that one order into pieces."""
    rows = joined(validations)
    if len(validations) != k or len(rows) > n + k or {type(row) for row in rows} != {int}:
        return False
    # Small random sets can miss each other by luck.
    return len(set(rows)) < len(rows) or (None if n < 25 and len(rows) < n else False)


@symptom_of_split
def last_row_left_out(trains: Sets, validations: Sets, n: int, k: int) -> bool:
    """One row is in no validation set. Check where your last fold ends: a slice or a range leaves
    out its end, and an edge computed with floats can be rounded down."""
    rows = joined(validations)
    return len(validations) == k and len(set(rows)) == len(rows) == n - 1


@symptom_of_split
def folds_one_row_short(trains: Sets, validations: Sets, n: int, k: int) -> bool:
    """Each validation set stops one row short. The end of a slice is already excluded."""
    return len(validations) == k and len(joined(validations)) == n - k


@symptom_of_split
def trains_on_everything(trains: Sets, validations: Sets, n: int, k: int) -> bool:
    """Your train sets hold all the rows, the validation rows included. That leak makes the
    validation error too optimistic."""
    return all(holds_each_row_once(train, n) for train in trains)


@symptom_of_split
def removes_positions_not_rows(trains: Sets, validations: Sets, n: int, k: int) -> bool:
    """Your train sets have the right size but hold validation rows. After a shuffle, a row's number
    and its position differ: check which of the two you remove. `np.delete` takes positions."""
    pairs = list(zip(trains, validations, strict=True))
    fits = all(len(set(train)) + len(validation) == n for train, validation in pairs)
    return fits and is_split(trains, validations, n) and any(set(a) & set(b) for a, b in pairs)


@symptom_of_split
def trains_on_one_side(trains: Sets, validations: Sets, n: int, k: int) -> bool:
    """You train only on the folds before the validation set, or only on those after it. The train
    set is both."""
    before = [sorted(joined(validations[:i])) for i in range(k)]
    after = [sorted(joined(validations[i + 1 :])) for i in range(k)]
    return trains in (before, after)


@symptom_of_split
def uneven_random_folds(trains: Sets, validations: Sets, n: int, k: int) -> bool | None:
    """Your validation sets have haphazard sizes, as when each row picks its fold independently.
    Fix the sizes first, and leave only the order of the rows to chance."""
    if len(validations) != k or not is_split(trains, validations, n):
        return False
    sizes = [len(rows) for rows in validations]
    if max(sizes) - min(sizes) <= 1:
        return False
    return n % k == 0 or None


@kfold_indices.symptom
def never_shuffles(got: Any, want: Any, n: int, k: int, seeds: list[int]) -> bool | None:
    """Your validation sets are blocks of consecutive rows. Shuffle the rows before you cut them
    into folds: shuffling within the folds, or into a copy that is never used, changes nothing."""
    if len(seeds) < len(STEPS):
        return None
    return all(rows[-1] - rows[0] < len(rows) for split in got for rows in sides(split, 1) if rows)


@kfold_indices.symptom
def deals_in_turn(got: Any, want: Any, n: int, k: int, seeds: list[int]) -> bool | None:
    """You put every k-th row in the same fold, which is a pattern and not a shuffle."""
    return sharing(got, n, k) == 1 if len(seeds) == len(STEPS) else None


@kfold_indices.symptom
def rotates_the_rows(got: Any, want: Any, n: int, k: int, seeds: list[int]) -> bool | None:
    """Your folds move with the seed, but neighbouring rows still stay together. Shifting the rows,
    or shuffling only some of them, is not a shuffle of them all."""
    if len(seeds) < len(STEPS) or n < LARGE:
        return None
    return not never_shuffles(got, want, n, k, seeds) and sharing(got, n, 1) > 1 / k + 0.2


@kfold_indices.symptom
def ignores_the_seed(got: Any, want: Any, n: int, k: int, seeds: list[int]) -> bool | None:
    """You shuffle in the same way whatever `seed` is. Is a fixed number in its place, or is an
    earlier split being reused?"""
    if len(seeds) < len(STEPS) or n < LARGE:
        return None
    return distinct_splits(got) == 1 and max(sharing(got, n, 1), sharing(got, n, k)) < 0.8


@kfold_indices.symptom
def seed_zero_is_no_seed(got: Any, want: Any, n: int, k: int, seeds: list[int]) -> bool | None:
    """The seed 0 is treated as no seed at all, as `if seed:` and `seed or ...` do. Zero is a seed
    like any other."""
    return seeds[0] == 0 if len(seeds) > 1 else None


@kfold_indices.symptom
def not_seeded(got: Any, want: Any, n: int, k: int, seeds: list[int]) -> bool | None:
    """Your shuffle does not come from `seed`, so it changes from call to call. Seed the generator
    that you shuffle with: `random`, `np.random` and each `default_rng()` are separate ones."""
    if len(seeds) != len(AGAIN) or seeds[0] == 0:
        return None
    return len(got[0]) == k and repeats_for_one_seed(got, want, n, k, seeds) is not True
