import numpy as np


def sample_posterior(mean, cov, size, rng):
    L = np.linalg.cholesky(np.linalg.inv(cov))
    z = rng.standard_normal((size, len(mean)))
    return mean + z @ L.T
