import numpy as np


def sample_posterior(mean, cov, size, rng):
    L = np.linalg.cholesky(cov + 1e-6 * np.eye(len(mean)))
    z = rng.standard_normal((size, len(mean)))
    return mean + z @ L.T
