import numpy as np


def fit_ridge(X, y, lam):
    R = lam**2 * np.eye(X.shape[1])
    R[-1, -1] = 0
    return np.linalg.solve(X.T @ X + R, X.T @ y)
