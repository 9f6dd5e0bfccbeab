import numpy as np


def fit_ridge(X, y, lam):
    return np.linalg.solve(X.T @ X + lam * np.eye(X.shape[1]), X.T @ y)


def kfold_cv(X, y, lam, k):
    n, d = X.shape
    if k == n:
        H = X @ np.linalg.solve(X.T @ X + lam * np.eye(d), X.T)
        return np.mean((y - H @ y) ** 2 / (1 - np.diag(H)))
    errors = []
    for val in np.array_split(np.arange(n), k):
        w = fit_ridge(np.delete(X, val, axis=0), np.delete(y, val), lam)
        errors.append(np.mean((X[val] @ w - y[val]) ** 2))
    return np.mean(errors)
