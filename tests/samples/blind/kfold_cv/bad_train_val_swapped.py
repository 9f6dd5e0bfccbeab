import numpy as np


def fit_ridge(X, y, lam):
    return np.linalg.solve(X.T @ X + lam * np.eye(X.shape[1]), X.T @ y)


def split(n, k):
    for block in np.array_split(np.arange(n), k):
        yield block, np.delete(np.arange(n), block)


def kfold_cv(X, y, lam, k):
    total = 0
    for train, val in split(len(y), k):
        w = fit_ridge(X[train], y[train], lam)
        total += np.mean((X[val] @ w - y[val]) ** 2)
    return total / k
