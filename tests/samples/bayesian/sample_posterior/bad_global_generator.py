import numpy as np


def sample_posterior(mean, cov, size, rng):
    L = np.linalg.cholesky(cov)
    z = np.random.standard_normal((size, len(mean)))
    return mean + z @ L.T
