import numpy as np


def fit_ridge(X, y, lam):
    n, d = X.shape
    return np.linalg.solve(X.T @ X + 2 * n * lam * np.eye(d), X.T @ y)
