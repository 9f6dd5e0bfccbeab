import numpy as np


def expected_mse(X, sigma):
    return sigma**2 * np.mean(1 / np.linalg.eigvalsh(X.T @ X))
