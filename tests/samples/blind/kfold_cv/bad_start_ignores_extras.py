import numpy as np


def fit_ridge(X, y, lam):
    return np.linalg.solve(X.T @ X + lam * np.eye(X.shape[1]), X.T @ y)


def kfold_cv(X, y, lam, k):
    n = len(X)
    mses = []
    for i in range(k):
        size = n // k + (1 if i < n % k else 0)
        mask = np.zeros(n, dtype=bool)
        mask[i * size:(i + 1) * size] = True
        w = fit_ridge(X[~mask], y[~mask], lam)
        mses.append(np.mean((X[mask] @ w - y[mask]) ** 2))
    return np.mean(mses)
