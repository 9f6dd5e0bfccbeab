import numpy as np


def sample_posterior(mean, cov, size, rng):
    L = np.linalg.cholesky(cov)
    z = rng.standard_normal((size, len(mean)))
    return mean + np.clip(z, -2, 2) @ L.T
