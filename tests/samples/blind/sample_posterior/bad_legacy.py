import numpy as np


def sample_posterior(mean, cov, size, rng):
    samples = np.random.multivariate_normal(mean, cov, size)
    return samples
