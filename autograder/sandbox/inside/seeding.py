"""Makes every source of randomness repeat from run to run."""

import random
from typing import Any

import numpy as np
from numpy.random import bit_generator

_OFFSET = 2_654_435_761  # or unseeded code could match code that is given a small seed
_seed_generator = random.Random.seed
_seed_numpy = np.random.seed
_shared = random.random.__self__  # type: ignore[attr-defined]


def install() -> None:
    """Have generators that are given no seed take one from `random`, not from the system."""

    def seed(self: random.Random, a: Any = None, version: int = 2) -> None:
        _seed_generator(self, _shared.getrandbits(64) if a is None else a, version)

    random.Random.seed = seed  # type: ignore[method-assign]
    random.seed = _shared.seed
    bit_generator.randbits = _shared.getrandbits  # type: ignore[attr-defined]


def reseed(seed: int) -> None:
    _seed_generator(_shared, _OFFSET + seed)
    _seed_numpy(_OFFSET + seed)
