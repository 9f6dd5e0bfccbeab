import numpy as np


def ridge_expected_mse(X, w, sigma, lam):
    _, s, Vt = np.linalg.svd(X, full_matrices=False)
    e = s ** 2
    return sigma ** 2 * np.sum(e / (e + lam) ** 2) + np.sum((lam * (Vt @ w) / (e + lam)) ** 2)
