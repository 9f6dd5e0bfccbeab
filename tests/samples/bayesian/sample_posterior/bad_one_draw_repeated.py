import numpy as np


def sample_posterior(mean, cov, size, rng):
    L = np.linalg.cholesky(cov)
    z = np.tile(rng.standard_normal(len(mean)), (size, 1))
    return mean + z @ L.T
