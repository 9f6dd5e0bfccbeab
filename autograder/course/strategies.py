"""Building blocks for an author's Hypothesis strategies."""

import numpy as np
lazy from hypothesis import strategies as st
lazy from hypothesis.strategies import SearchStrategy


def rngs() -> SearchStrategy[np.random.Generator]:
    """Seeded NumPy generators. Draw one and a few sizes, then build the arrays with NumPy."""
    # Hypothesis mixes constants of 100 or more from any imported module into its draws.
    return st.tuples(*[st.integers(0, 99)] * 5).map(np.random.default_rng)
