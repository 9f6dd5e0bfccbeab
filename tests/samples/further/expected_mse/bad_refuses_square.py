import numpy as np


def expected_mse(X, sigma):
    n, d = X.shape
    assert n > d, "need more samples than features"
    return sigma**2 * np.trace(np.linalg.inv(X.T @ X))
