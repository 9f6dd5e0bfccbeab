"""Targets and predictions, for the exercises that score one against the other."""

from collections.abc import Callable

import numpy as np
from hypothesis import strategies as st
from numpy.random import Generator

from autograder import Array, rngs

from ..datasets import Arguments, Regimes, Strategy

Predict = Callable[[Generator, Array], Array]


def noisy(noise: float = 0.5, bias: float = 0.2) -> Predict:
    return lambda rng, y: y + y.std() * (bias + noise * rng.normal(size=len(y)))


def pairs(
    predict: Predict, n: tuple[int, int] = (3, 12), size: float = 1.0, offset: float = 1.0
) -> Strategy:
    def build(rng: Generator, n: int) -> Arguments:
        y = size * (offset + rng.normal(size=n))
        return y, predict(rng, y)

    return st.builds(build, rngs(), st.integers(*n))


def whole_pairs(n: tuple[int, int], error: int = 3, unit: float = 1.0) -> Strategy:
    def build(rng: Generator, n: int) -> Arguments:
        y = rng.integers(-2, 6, size=n)
        return unit * y, unit * (y + rng.integers(-error, error + 1, size=n))

    return st.builds(build, rngs(), st.integers(*n)).filter(lambda pair: np.ptp(pair[0]) > 0)


GIVEN: Regimes = {
    "the predictions are good": pairs(noisy()),
    "the predictions are perfect": pairs(noisy(0, 0)),
    "the predictions are almost perfect": pairs(noisy(2e-3, 0)),
    "the predictions are worse than the mean": pairs(noisy(4)),
    "the predictions are all too high": pairs(noisy(0, 2)),
    "the predictions have the wrong sign": pairs(lambda rng, y: -y),
    "the predictions are the mean of y": pairs(lambda rng, y: np.full(len(y), y.mean())),
    "the predictions are all zero": pairs(lambda rng, y: np.zeros(len(y))),
    "one prediction is far off": pairs(lambda rng, y: y + 300 * (y == y.max())),
    "y holds whole numbers, some repeated": whole_pairs((12, 20), error=1),
    "y has two entries": pairs(noisy(), n=(2, 2)),
    "y is long": pairs(noisy(), n=(260, 400)),
    "y is tiny": pairs(noisy(), size=1e-7),
    "y is huge": pairs(noisy(), size=1e9),
    "y is far from zero": pairs(noisy(), offset=-500),
}
EXAMPLES: Regimes = {
    "y holds whole numbers": whole_pairs((2, 4)),
    "y holds halves": whole_pairs((2, 3), unit=0.5),
    "the predictions are good": whole_pairs((3, 4), error=1),
}
