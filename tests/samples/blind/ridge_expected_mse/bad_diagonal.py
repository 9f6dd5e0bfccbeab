import numpy as np


def ridge_expected_mse(X, w, sigma, lam):
    e = np.linalg.eigvalsh(X.T @ X)
    return sigma ** 2 * np.sum(e / (e + lam) ** 2) + lam ** 2 * np.sum((w / (e + lam)) ** 2)
