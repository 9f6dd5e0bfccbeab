import numpy as np


def ridge_expected_mse(X, w, sigma, lam):
    e, V = np.linalg.eigh(X.T @ X)
    e[e < 1e-12 * e.max()] = 0
    return np.sum((sigma ** 2 * e + lam ** 2 * (V.T @ w) ** 2) / (e + lam) ** 2)
