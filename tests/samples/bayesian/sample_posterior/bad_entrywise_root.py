import numpy as np


def sample_posterior(mean, cov, size, rng):
    L = np.sqrt(np.abs(cov))
    z = rng.standard_normal((size, len(mean)))
    return mean + z @ L.T
