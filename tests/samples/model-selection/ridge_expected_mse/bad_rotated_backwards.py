import numpy as np


def ridge_expected_mse(X, w, sigma, lam):
    e, V = np.linalg.eigh(X.T @ X)
    return np.sum((sigma ** 2 * e + lam ** 2 * (V @ w) ** 2) / (e + lam) ** 2)
