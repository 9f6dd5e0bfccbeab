import numpy as np


def fit_ridge(X, y, lam):
    return np.linalg.solve(X.T @ X + lam * np.eye(X.shape[1]), X.T @ y)


def loss(X, y, w, lam):
    return (np.sum((X @ w - y) ** 2) + lam * w @ w) / len(y)


def kfold_cv(X, y, lam, k):
    Xs, ys = np.array_split(X, k), np.array_split(y, k)
    vals = []
    for i in range(k):
        w = fit_ridge(np.concatenate(Xs[:i] + Xs[i + 1:]), np.concatenate(ys[:i] + ys[i + 1:]), lam)
        vals.append(loss(Xs[i], ys[i], w, lam))
    return np.mean(vals)
