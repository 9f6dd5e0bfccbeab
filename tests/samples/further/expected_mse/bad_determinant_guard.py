import numpy as np


def expected_mse(X, sigma):
    G = X.T @ X
    if abs(np.linalg.det(G)) < 1e-10:
        return float("inf")
    return sigma**2 * np.trace(np.linalg.inv(G))
