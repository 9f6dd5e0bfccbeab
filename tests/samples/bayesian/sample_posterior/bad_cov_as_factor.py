def sample_posterior(mean, cov, size, rng):
    L = cov
    z = rng.standard_normal((size, len(mean)))
    return mean + z @ L.T
