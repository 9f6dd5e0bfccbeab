"""Covariance matrices, for the exercises that are handed a posterior."""

from collections.abc import Callable

import numpy as np
from numpy.random import Generator

from autograder import Array

Covariance = Callable[[Generator, int], Array]


def correlated(size: float = 1.0, ratio: float = 10.0) -> Covariance:
    """Axes at random angles, with variances from about `size` up to `ratio` times that."""

    def build(rng: Generator, d: int) -> Array:
        axes = np.linalg.qr(rng.normal(size=(d, d)))[0]
        cov = axes * np.geomspace(size, size * ratio, d) * rng.uniform(2, 4) @ axes.T
        return np.asarray((cov + cov.T) / 2)

    return build


def diagonal(rng: Generator, d: int) -> Array:
    return np.diag(rng.permutation(np.geomspace(0.2, 9, d)) * rng.uniform(1, 2))


def unequal_scales(rng: Generator, d: int) -> Array:
    scales = rng.permutation(np.geomspace(0.05, 20, d))
    return np.asarray(correlated()(rng, d) * np.outer(scales, scales))


def whole(rng: Generator, d: int) -> Array:
    root = np.tril(rng.choice([-1, 1, 2], size=(d, d)), -1) + np.diag(rng.integers(1, 3, size=d))
    return np.asarray(root @ root.T + np.eye(d))
