import numpy as np


def sample_posterior(mean, cov, size, rng):
    d = len(mean)
    L = np.linalg.cholesky(cov + 1e-6 * np.eye(d))
    return (L @ rng.standard_normal((d, size))).T + mean
