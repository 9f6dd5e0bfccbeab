import numpy as np


def fit_ridge(X, y, lam):
    return np.linalg.solve(X.T @ X + lam * np.eye(X.shape[1]), X.T @ y)


def kfold_cv(X, y, lam, k):
    rows = np.arange(len(y))
    scores = []
    for number, val in enumerate(np.array_split(rows, k), 1):
        train = np.setdiff1d(rows, val)
        w = fit_ridge(X[train], y[train], lam)
        scores.append(np.mean((X[val] @ w - y[val]) ** 2))
        print("fold", number, "mse", scores[-1])
    return np.mean(scores)
