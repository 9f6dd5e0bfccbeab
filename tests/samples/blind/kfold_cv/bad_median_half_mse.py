import numpy as np


def fit_ridge(X, y, lam):
    return np.linalg.solve(X.T @ X + lam * np.eye(X.shape[1]), X.T @ y)


def cost(pred, target):
    return np.sum((pred - target) ** 2) / (2 * len(target))


def kfold_cv(X, y, lam, k):
    history = []
    for fold in np.array_split(np.arange(len(y)), k):
        rest = ~np.isin(np.arange(len(y)), fold)
        history.append(cost(X[fold] @ fit_ridge(X[rest], y[rest], lam), y[fold]))
    return np.median(history)
