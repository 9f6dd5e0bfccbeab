from scipy.linalg import cholesky

def sample_posterior(mean, cov, size, rng):
    L = cholesky(cov, lower=True)
    print("L =", L)
    return [mean + L @ rng.normal(size=len(mean)) for _ in range(size)]
