import numpy as np


def fit_ridge(X, y, lam):
    return np.linalg.solve(X.T @ X + lam * np.eye(X.shape[1]), X.T @ y)


def kfold_cv(X, y, lam, k):
    scores = []
    for idx in np.array_split(np.arange(len(y)), k):
        w = fit_ridge(X[~idx], y[~idx], lam)
        scores.append(np.mean((y[idx] - X[idx].dot(w)) ** 2))
    return np.mean(scores)
