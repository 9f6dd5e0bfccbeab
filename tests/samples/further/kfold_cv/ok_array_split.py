import numpy as np


def fit_ridge(X, y, lam):
    return np.linalg.inv(X.T @ X + lam * np.eye(X.shape[1])) @ X.T @ y


def kfold_cv(X, y, lam, k):
    folds = np.array_split(np.arange(len(y)), k)
    scores = []
    for i, val in enumerate(folds):
        train = np.concatenate(folds[:i] + folds[i + 1:])
        scores.append(np.mean((X[val] @ fit_ridge(X[train], y[train], lam) - y[val]) ** 2))
    return np.mean(scores)
