import numpy as np

from autograder import Array, exercise


@exercise
def sample_posterior(mean: Array, cov: Array, size: int, rng: np.random.Generator) -> Array:
    return np.asarray(mean + rng.standard_normal((size, len(mean))) @ np.linalg.cholesky(cov).T)
