import numpy as np


def sample_posterior(mean, cov, size, rng):
    return rng.normal(mean, np.sqrt(np.diag(cov)), size=(size, mean.size))
