import numpy as np


def sample_posterior(mean, cov, size, rng):
    L = np.diag(np.sqrt(np.diag(cov)))
    z = rng.standard_normal((size, len(mean)))
    return mean + z @ L.T
