import numpy as np


def ridge_expected_mse(X, w, sigma, lam):
    _, s, Vt = np.linalg.svd(X, full_matrices=False)
    return np.sum((sigma ** 2 * s ** 2 + lam ** 2 * (Vt @ w) ** 2) / (s ** 2 + lam) ** 2)
