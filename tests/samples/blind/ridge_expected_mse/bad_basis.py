import numpy as np


def ridge_expected_mse(X, w, sigma, lam):
    vals, vecs = np.linalg.eigh(X.T @ X)
    z = vecs @ w
    return float(np.sum((sigma ** 2 * vals + (lam * z) ** 2) / (vals + lam) ** 2))
