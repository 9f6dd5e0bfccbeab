import numpy as np


def fit_ridge(X, y, lam):
    return np.linalg.solve(X.T @ X + lam * np.eye(X.shape[1]), X.T @ y)


def kfold_cv(X, y, lam, k):
    w = fit_ridge(X, y, lam)
    parts = zip(np.array_split(X, k), np.array_split(y, k))
    return np.mean([np.mean((Xv @ w - yv) ** 2) for Xv, yv in parts])
