import numpy as np


def sample_posterior(mean, cov, size, rng):
    u, v = rng.random((2, size, len(mean)))
    z = np.sqrt(-2 * np.log(1 - u)) * np.cos(2 * np.pi * v)
    vals, vecs = np.linalg.eigh(cov)
    return mean + (z * np.sqrt(np.maximum(vals, 0))) @ vecs.T
