import numpy as np


def expected_mse(X, sigma):
    eigs = np.linalg.eigvalsh(X.T @ X)
    return float(np.mean(sigma ** 2 / eigs))
