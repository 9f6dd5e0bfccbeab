import numpy as np


def sample_posterior(mean, cov, size, rng):
    return mean + rng.standard_normal((size, len(mean))) @ np.linalg.cholesky(cov).T
