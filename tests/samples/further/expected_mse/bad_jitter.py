import numpy as np


def expected_mse(X, sigma):
    return sigma**2 * np.sum(1 / (np.linalg.eigvalsh(X.T @ X) + 1e-8))
