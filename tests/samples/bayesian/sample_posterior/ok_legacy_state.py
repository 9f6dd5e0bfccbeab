import numpy as np


def sample_posterior(mean, cov, size, rng):
    return np.random.RandomState(rng.integers(2 ** 31)).multivariate_normal(mean, cov, size)
