import numpy as np
from scipy.special import ndtri


def sample_posterior(mean, cov, size, rng):
    z = ndtri(rng.spawn(1)[0].uniform(size=(len(mean), size)))
    return mean + np.linalg.solve(np.linalg.cholesky(np.linalg.inv(cov)).T, z).T
