import numpy as np


def fit_ridge(X, y, lam):
    n, d = X.shape
    if n > d:
        return np.linalg.solve(X.T @ X + lam * np.eye(d), X.T @ y)
    a = np.linalg.solve(X @ X.T + lam * np.eye(n), y)
    if X.shape[1] == a.shape[0]:
        return X @ a
    return X.T @ a
