from scipy.linalg import sqrtm


def sample_posterior(mean, cov, size, rng):
    return (mean[:, None] + sqrtm(cov) @ rng.normal(size=(len(mean), size))).T
