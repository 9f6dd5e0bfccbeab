import numpy as np


def fit_ridge(X, y, lam):
    return np.linalg.solve(X.T @ X + lam * np.eye(X.shape[1]), X.T @ y)


def kfold_cv(X, y, lam, k):
    result = []
    for Xv, yv in zip(np.array_split(X, k), np.array_split(y, k)):
        held_out = set(map(tuple, Xv))
        keep = np.array([tuple(row) not in held_out for row in X])
        w = fit_ridge(X[keep], y[keep], lam)
        result.append(np.mean((Xv @ w - yv) ** 2))
    return np.mean(result)
