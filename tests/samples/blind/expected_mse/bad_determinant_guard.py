import numpy as np


def expected_mse(X, sigma):
    A = X.T @ X
    if abs(np.linalg.det(A)) < 1e-12:
        return float("inf")
    return sigma ** 2 * np.trace(np.linalg.inv(A))
