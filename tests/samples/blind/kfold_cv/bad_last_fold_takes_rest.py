import numpy as np


def fit_ridge(X, y, lam):
    return np.linalg.solve(X.T @ X + lam * np.eye(X.shape[1]), X.T @ y)


def kfold_cv(X, y, lam, k):
    n = len(y)
    size = n // k
    errs = []
    for i in range(k):
        lo = i * size
        hi = n if i == k - 1 else lo + size
        w = fit_ridge(np.vstack([X[:lo], X[hi:]]), np.hstack([y[:lo], y[hi:]]), lam)
        errs.append(np.mean((y[lo:hi] - X[lo:hi] @ w) ** 2))
    return sum(errs) / k
