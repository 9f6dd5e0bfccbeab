import numpy as np


def expected_mse(X, sigma):
    e = np.linalg.eig(X.T @ X)
    return sigma**2 * np.sum(1 / e)
