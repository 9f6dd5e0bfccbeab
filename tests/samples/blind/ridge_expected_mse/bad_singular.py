import numpy as np


def ridge_expected_mse(X, w, sigma, lam):
    e = np.linalg.svd(X, compute_uv=False)
    b = np.linalg.solve(X.T @ X + lam * np.eye(X.shape[1]), w)
    return sigma ** 2 * (e / (e + lam) ** 2).sum() + lam ** 2 * b @ b
