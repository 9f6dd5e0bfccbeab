"""Building blocks for an author's Hypothesis strategies."""

from typing import TYPE_CHECKING

import numpy as np

if TYPE_CHECKING:
    from hypothesis.strategies import SearchStrategy


def rngs() -> "SearchStrategy[np.random.Generator]":
    """Seeded NumPy generators. Draw one and a few sizes, then build the arrays with NumPy."""
    from hypothesis import strategies as st

    # Hypothesis mixes constants of 100 or more from any imported module into its draws.
    return st.tuples(*[st.integers(0, 99)] * 5).map(np.random.default_rng)
