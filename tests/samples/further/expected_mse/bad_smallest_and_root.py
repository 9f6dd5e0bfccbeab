import numpy as np


def expected_mse(X, sigma):
    return np.sqrt(sigma**2 / np.linalg.eigvalsh(X.T @ X).min())
