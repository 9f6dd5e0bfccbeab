import numpy as np


def fit_ridge(X, y, lam):
    return np.linalg.solve(X.T @ X + lam * np.eye(X.shape[1]), X.T @ y)


def kfold_cv(X, y, lam, k, seed=42):
    order = np.random.RandomState(seed).permutation(len(y))
    losses = []
    for val in np.array_split(order, k):
        w = fit_ridge(np.delete(X, val, axis=0), np.delete(y, val), lam)
        losses.append(((X[val] @ w - y[val]) ** 2).mean())
    return float(np.mean(losses))
