"""Regimes with repeated rows of both kinds, so that neither is left to the course's seed."""

from typing import Any

import numpy as np
from numpy.random import Generator

from autograder import Array

from . import designs
from .datasets import Arguments, Completion, Regimes, problems


def with_repeats(complete: Completion, **options: Any) -> Regimes:
    """For cases that start with `X, y`."""

    def only(same_targets: bool) -> Completion:
        def screened(rng: Generator, X: Array) -> Arguments | None:
            if (arguments := complete(rng, X)) is None:
                return None
            observations = np.column_stack(arguments[:2])
            repeats = len(np.unique(observations, axis=0)) < len(observations)
            return arguments if repeats == same_targets else None

        return screened

    return {
        "some observations are repeated": problems(designs.repeated_rows(), only(True), **options),
        "equal rows of X have different targets": problems(
            designs.repeated_rows(), only(False), **options
        ),
    }
