from scipy.stats import multivariate_normal

def sample_posterior(mean, cov, size, rng):
    return multivariate_normal(mean, cov).rvs(size=size, random_state=rng)
