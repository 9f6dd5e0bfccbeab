import numpy as np


def expected_mse(X, sigma):
    H = X @ np.linalg.inv(X.T @ X) @ X.T
    return sigma ** 2 * np.trace(H)
