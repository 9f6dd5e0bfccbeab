import numpy as np


def sample_posterior(mean, cov, size, rng):
    return np.array([rng.multivariate_normal(mean, cov) for _ in range(size)])
