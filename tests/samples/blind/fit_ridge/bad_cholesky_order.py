import numpy as np


def fit_ridge(X, y, lam):
    L = np.linalg.cholesky(X.T @ X + lam * np.eye(X.shape[1]))
    z = np.linalg.solve(L.T, X.T @ y)
    w = np.linalg.solve(L, z)
    return w
