import numpy as np


def sample_posterior(mean, cov, size, rng):
    L = np.linalg.cholesky(cov)
    return mean + rng.standard_normal((size, len(mean))) @ L
