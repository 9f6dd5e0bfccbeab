import numpy as np


def fit_ridge(X, y, lam):
    U, s, Vt = np.linalg.svd(X, full_matrices=False)
    return Vt.T @ np.diag(1 / (s + lam)) @ U.T @ y
