"""Design matrices, one builder for each regime in which a wrong solution can hide.

A builder takes a generator and the wanted numbers of rows and columns (`n > d`), and departs
from them where its regime demands.
"""

from collections.abc import Callable

import numpy as np
from numpy.random import Generator

from autograder import Array

Design = Callable[[Generator, int, int], Array]


def tall(rng: Generator, n: int, d: int) -> Array:
    return rng.normal(size=(n, d))


def whole(rng: Generator, n: int, d: int) -> Array:
    return rng.integers(-2, 4, size=(n, d)).astype(float)


def conditioned(low: float, high: float) -> Design:
    """Correlated columns, with a condition number between `low` and `high`."""

    def build(rng: Generator, n: int, d: int) -> Array:
        U, s, Vt = np.linalg.svd(tall(rng, n, d), full_matrices=False)
        spectrum = np.geomspace(1, 1 / rng.uniform(low, high), len(s))
        return np.asarray(U * (s[0] * spectrum) @ Vt)

    return build


def unequal_columns(ratio: float) -> Design:
    return lambda rng, n, d: tall(rng, n, d) * rng.permutation(np.geomspace(1, ratio, d))


def scaled(factor: float, base: Design = tall) -> Design:
    return lambda rng, n, d: factor * base(rng, n, d)


def shaped(base: Design, shape: Callable[[int, int], tuple[int, int]]) -> Design:
    return lambda rng, n, d: base(rng, *shape(n, d))


def one_column(base: Design = tall) -> Design:
    return shaped(base, lambda n, d: (n, 1))


def one_row(base: Design = tall) -> Design:
    return shaped(base, lambda n, d: (1, d))


def square(base: Design = tall) -> Design:
    return shaped(base, lambda n, d: (d, d))


def wide(base: Design = tall) -> Design:
    return shaped(base, lambda n, d: (d, min(n, d + 4)))


def constant_column(base: Design = tall, value: float = 1.0, at: int = 0) -> Design:
    def build(rng: Generator, n: int, d: int) -> Array:
        X = base(rng, n, d)
        X[:, at] = value
        return X

    return build


def repeated_rows(base: Design = tall) -> Design:
    def build(rng: Generator, n: int, d: int) -> Array:
        X = base(rng, n, d)
        copies = max(1, n // 3)
        X[n - copies :] = X[rng.integers(0, n - copies, size=copies)]
        return X

    return build


def repeated_column(base: Design = tall) -> Design:
    def build(rng: Generator, n: int, d: int) -> Array:
        X = base(rng, n, d)
        copy, original = rng.permutation(d)[:2]
        X[:, copy] = X[:, original]
        return X

    return build


def collinear(base: Design = tall) -> Design:
    """One column is a combination of the others."""

    def build(rng: Generator, n: int, d: int) -> Array:
        X = base(rng, n, d - 1)
        combination = X @ rng.choice([-1, 2], size=d - 1)
        return np.insert(X, rng.integers(d), combination, axis=1)

    return build


def offset(rng: Generator, n: int, d: int) -> Array:
    return tall(rng, n, d) + rng.uniform(5, 30, size=d)


def indicators(rng: Generator, n: int, d: int) -> Array:
    """Orthogonal 0/1 columns: zeros in XᵀX, and repeated eigenvalues."""
    rows = n + n % 2 if d == 2 else n  # or two columns would differ in length
    return np.eye(d)[rng.permutation(rows) % d]


def few_distinct_rows(rng: Generator, n: int, d: int) -> Array:
    distinct = max(1, d - 2)
    return tall(rng, distinct, d)[rng.permutation(n) % distinct]


FULL_RANK: dict[str, Design] = {
    "X is tall": tall,
    "X has one column": one_column(),
    "X is a single number": one_row(one_column()),
    "X is square": square(),
    "X holds whole numbers": whole,
    "X holds only zeros and ones": indicators,
    "X has a column of ones": constant_column(),
    "X has a constant column": constant_column(value=-2.5, at=-1),
    "X has repeated rows": repeated_rows(),
    "the columns are far from zero": offset,
    "the columns are correlated": conditioned(20, 60),
    "the columns are almost dependent": conditioned(800, 990),
    "the columns are on different scales": unequal_columns(300),
    "X is tiny": scaled(1e-4, conditioned(3, 30)),
    "X is huge": scaled(1e4),
    "X has many rows": shaped(tall, lambda n, d: (130 + 11 * n, d)),
    "X has many columns": shaped(tall, lambda n, d: (n + 20, d + 9)),
}
RANK_DEFICIENT: dict[str, Design] = {
    "X is wide": wide(),
    "X has one row": one_row(),
    "X is wide, with repeated rows": wide(repeated_rows()),
    "X is wide, with almost dependent rows": wide(conditioned(300, 900)),
    "X is square and singular": square(collinear()),
    "X has a repeated column": repeated_column(),
    "X has a column of zeros": constant_column(value=0.0, at=1),
    "one column is a combination of others": collinear(whole),
    "X has few distinct rows": few_distinct_rows,
    "X is tiny, with dependent columns": scaled(1e-4, collinear()),
    "X is huge, with dependent columns": scaled(1e3, collinear()),
}
# Small enough to work through by hand.
SMALL_FULL_RANK: dict[str, Design] = {
    "X is tall": whole,
    "X has one column": one_column(whole),
    "X is square": square(whole),
    "X has a column of ones": constant_column(whole),
    "X has repeated rows": repeated_rows(whole),
}
SMALL_RANK_DEFICIENT: dict[str, Design] = {
    "X is wide": shaped(whole, lambda n, d: (2, 3)),
    "X has one row": one_row(whole),
    "X has a repeated column": repeated_column(whole),
    "X has a column of zeros": constant_column(whole, value=0.0, at=1),
    "one column is a combination of others": collinear(whole),
}
