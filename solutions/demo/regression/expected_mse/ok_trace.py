import numpy as np


def expected_mse(X, sigma):
    return sigma**2 * np.trace(np.linalg.inv(X.T @ X))
