import numpy as np


def expected_mse(X, sigma):
    eigenvalues = np.linalg.eigvalsh(X.T @ X)
    return float(sigma**2 * np.sum(1 / eigenvalues))
