import numpy as np


def fit_ridge(X, y, lam):
    return np.linalg.solve(X.T @ X + lam * np.eye(X.shape[1]), X.T @ y)


def kfold_cv(X, y, lam, k):
    n = X.shape[0]
    fold_of = np.arange(n) * k // n
    out = np.zeros(k)
    for f in range(k):
        test = fold_of == f
        w = fit_ridge(X[~test], y[~test], lam)
        out[f] = np.square(X[test] @ w - y[test]).mean()
    return out.mean()
