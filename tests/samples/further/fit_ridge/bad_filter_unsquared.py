import numpy as np


def fit_ridge(X, y, lam):
    u, s, vh = np.linalg.svd(X, full_matrices=False)
    return vh.T @ np.diag(1 / (s + lam)) @ u.T @ y
