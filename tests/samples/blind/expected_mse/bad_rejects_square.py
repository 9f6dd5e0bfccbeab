import numpy as np


def expected_mse(X, sigma):
    n, d = X.shape
    assert n > d, "not enough observations"
    return sigma ** 2 * np.trace(np.linalg.solve(X.T @ X, np.eye(d)))
