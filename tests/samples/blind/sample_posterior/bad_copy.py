import numpy as np
import copy

def sample_posterior(mean, cov, size, rng):
    gen = copy.deepcopy(rng)
    z = gen.standard_normal((size, len(mean)))
    return mean + z @ np.linalg.cholesky(cov).T
