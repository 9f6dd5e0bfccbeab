import numpy as np


def fit_ridge(X, y, lam):
    n, d = X.shape
    C = X.T @ X / n
    c = X.T @ y / n
    return np.linalg.solve(C + lam * np.eye(d), c)
