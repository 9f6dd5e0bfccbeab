def sample_posterior(mean, cov, size, rng):
    return rng.multivariate_normal(mean, cov, size=size)
