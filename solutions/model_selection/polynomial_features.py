import math
from collections.abc import Callable
from typing import Any

import numpy as np
from hypothesis import strategies as st
from numpy.random import Generator

from autograder import Array, exercise, rngs

from ..datasets import Strategy


@exercise
def polynomial_features(x: Array, degree: int) -> Array:
    return np.vander(x, degree + 1, increasing=True)


def points(
    draw: Callable[[Generator, int], Array],
    n: tuple[int, int] = (3, 9),
    degree: tuple[int, int] = (2, 5),
) -> Strategy:
    return st.tuples(st.builds(draw, rngs(), st.integers(*n)), st.integers(*degree))


def normal(size: float = 1.5, offset: float = 0.0) -> Callable[[Generator, int], Array]:
    return lambda rng, n: offset + size * rng.normal(size=n)


def whole(rng: Generator, n: int) -> Array:
    return rng.integers(-3, 5, size=n).astype(float)


polynomial_features.compare(
    "the matrix",
    points=5,
    cases=28,
    given={
        "x has both signs": points(normal()),
        "x holds whole numbers, some repeated": points(whole, n=(9, 12)),
        "x holds a zero": points(lambda rng, n: np.append(rng.normal(size=n), 0.0)),
        "x is constant": points(lambda rng, n: np.full(n, rng.normal())),
        "x has one entry": points(normal(), n=(1, 1)),
        "x is long": points(normal(), n=(110, 150)),
        "x is tiny": points(normal(1e-3)),
        "x is huge": points(normal(1e4)),
        "x holds large whole numbers": points(lambda rng, n: 2000 + whole(rng, n), degree=(6, 8)),
        "the degree is 0": points(normal(), degree=(0, 0)),
        "the degree is 1": points(normal(), degree=(1, 1)),
        "the degree is above n": points(normal(), n=(2, 3), degree=(4, 6)),
        "the degree is high": points(normal(0.1, offset=1.2), degree=(12, 25)),
        "the matrix is square": points(normal(), n=(4, 4), degree=(3, 3)),
    },
    examples={
        "x holds whole numbers": points(whole, n=(2, 3), degree=(2, 3)),
        "x holds halves": points(lambda rng, n: whole(rng, n) / 2, n=(2, 3), degree=(1, 2)),
        "the degree is 0": points(whole, n=(2, 3), degree=(0, 0)),
        "x has one entry": points(whole, n=(1, 1), degree=(1, 3)),
    },
)


@polynomial_features.alternative
def by_powers(x: Array, degree: int) -> Array:
    return np.asarray(x[:, None] ** np.arange(degree + 1))


@polynomial_features.misreading
def expects_a_column(student: Callable[..., Any], x: Array, degree: int) -> Any:
    """Your code expects `x` as a column of shape `(n, 1)`. It is a flat array of shape `(n,)`."""
    return student(x[:, None], degree)


@polynomial_features.mistake
def decreasing_powers(x: Array, degree: int) -> Array:
    """Your columns run from the highest power down to the lowest, as those of `np.vander` and
    `np.polyfit` do by default. They should start with the ones."""
    return polynomial_features(x, degree)[:, ::-1]


@polynomial_features.mistake
def no_constant_column(x: Array, degree: int) -> Array:
    """The column of ones is missing. The powers start at 0, so there are `degree + 1` columns."""
    return polynomial_features(x, degree)[:, 1:]


@polynomial_features.mistake
def highest_power_missing(x: Array, degree: int) -> Array:
    """Your powers stop at `degree - 1`. A range leaves out its end, and there should be
    `degree + 1` columns."""
    return polynomial_features(x, degree - 1)


@polynomial_features.mistake
def one_power_too_many(x: Array, degree: int) -> Array:
    """Your powers run up to `degree + 1`. That is the number of columns; the highest power is
    `degree`."""
    return polynomial_features(x, degree + 1)


@polynomial_features.mistake
def powers_start_at_one(x: Array, degree: int) -> Array:
    """Every power is one too high, so your first column is `x` and not the ones."""
    return polynomial_features(x, degree + 1)[:, 1:]


@polynomial_features.mistake
def two_constant_columns(x: Array, degree: int) -> Array:
    """You add a column of ones, and the power 0 then gives a second one."""
    return np.insert(polynomial_features(x, degree), 0, 1.0, axis=1)


@polynomial_features.mistake
def constant_column_last(x: Array, degree: int) -> Array:
    """Your column of ones comes last. It is the power 0, so it comes first."""
    return np.roll(polynomial_features(x, degree), -1, axis=1)


@polynomial_features.mistake
def constant_column_is_zero(x: Array, degree: int) -> Array:
    """Your first column is all zeros. It is the power 0, which is 1 for every `x`."""
    return np.asarray(polynomial_features(x, degree) * (np.arange(degree + 1) > 0))


for filler in (0.0, 1.0):

    @polynomial_features.mistake
    def last_column_not_filled(x: Array, degree: int, filler: float = filler) -> Array:
        """Your matrix has the right shape, but its last column is never filled in. The loop has to
        reach `degree` itself."""
        return np.where(
            np.arange(degree + 1) < max(degree, 1 * filler), by_powers(x, degree), filler
        )


@polynomial_features.mistake
def powers_in_rows(x: Array, degree: int) -> Array:
    """You put each power in a row. Each power is a column, and each entry of `x` has a row."""
    return polynomial_features(x, degree).T


@polynomial_features.mistake
def reshapes_for_transpose(x: Array, degree: int) -> Array:
    """You lay the powers out one after another and then reshape, which scrambles them. Reshaping
    keeps the order of the entries; it does not swap rows and columns."""
    return polynomial_features(x, degree).T.reshape(len(x), degree + 1)


@polynomial_features.mistake
def joins_end_to_end(x: Array, degree: int) -> Array:
    """You join the powers end to end, which is what `np.hstack` and `np.concatenate` do to flat
    arrays. They should stand side by side, as columns."""
    return polynomial_features(x, degree).T.ravel()


@polynomial_features.mistake
def multiples_for_powers(x: Array, degree: int) -> Array:
    """You multiply `x` by each exponent instead of raising it to that power."""
    return np.outer(x, np.arange(degree + 1))


@polynomial_features.mistake
def base_and_exponent_swapped(x: Array, degree: int) -> Array:
    """You raise the column's number to the power `x`. It is `x` that is the base."""
    return np.asarray(np.arange(degree + 1) ** x[:, None])


@polynomial_features.mistake
def same_power_throughout(x: Array, degree: int) -> Array:
    """You raise `x` to `degree` in every column. The exponent should change with the column."""
    return np.asarray(x[:, None] ** (degree * (np.arange(degree + 1) > 0)))


@polynomial_features.mistake
def columns_share_an_array(x: Array, degree: int) -> Array:
    """Every column ends up as the highest power. `*=` changes an array in place, and so also
    changes the columns that you have already stored."""
    return np.tile(x[:, None] ** degree, degree + 1)


@polynomial_features.mistake
def squares_each_column(x: Array, degree: int) -> Array:
    """You square each column to get the next, which gives the powers 1, 2, 4, 8 and so on. Each
    column is the one before it times `x`."""
    return np.asarray(x[:, None] ** (2 ** np.arange(degree + 1) // 2))


@polynomial_features.mistake
def integer_matrix(x: Array, degree: int) -> Array:
    """Your matrix holds integers, so the fractional part of each power is cut off. Create it with
    a float type."""
    return np.asarray(np.trunc(polynomial_features(x, degree)))


@polynomial_features.mistake
def divides_by_factorials(x: Array, degree: int) -> Array:
    """You divide each power by a factorial, as in a Taylor series. These are plain powers."""
    factorials = [float(math.factorial(power)) for power in range(degree + 1)]
    return np.asarray(polynomial_features(x, degree) / factorials)


@polynomial_features.mistake
def sorts_x(x: Array, degree: int) -> Array:
    """You sort `x`, so the rows no longer line up with their targets. Keep the given order."""
    return polynomial_features(np.sort(x), degree)


@polynomial_features.mistake
def centres_x(x: Array, degree: int) -> Array:
    """You subtract the mean from `x` before taking powers. Nothing is centred here."""
    return polynomial_features(x - x.mean(), degree)


@polynomial_features.mistake
def standardises_x(x: Array, degree: int) -> Array:
    """You standardise `x` before taking powers. Nothing is centred or scaled here."""
    return polynomial_features((x - x.mean()) / x.std(), degree)


@polynomial_features.mistake
def loses_the_sign(x: Array, degree: int) -> Array:
    """You take powers of the absolute value of `x`. Odd powers of a negative number are
    negative."""
    return polynomial_features(np.abs(x), degree)


@polynomial_features.mistake
def always_includes_x(x: Array, degree: int) -> Array:
    """You always include `x` itself. For `degree = 0` there is only the column of ones."""
    return polynomial_features(x, max(degree, 1))
