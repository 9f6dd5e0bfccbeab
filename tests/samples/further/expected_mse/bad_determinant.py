import numpy as np


def expected_mse(X, sigma):
    return sigma**2 / np.linalg.det(X.T @ X)
