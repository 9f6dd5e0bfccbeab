import numpy as np


def expected_mse(X, sigma, trials=2000):
    rng = np.random.default_rng(0)
    n, d = X.shape
    noise = rng.normal(0, sigma, size=(n, trials))
    errors = np.linalg.pinv(X) @ noise
    return (errors ** 2).sum(axis=0).mean()
