import numpy as np


def fit_ridge(X, y, lam):
    return np.linalg.solve(X.T @ X + lam * np.eye(X.shape[1]), X.T @ y)


def kfold_cv(X, y, lam, k):
    cv = 0.0
    for val in np.array_split(np.arange(len(y)), k):
        w = fit_ridge(np.delete(X, val, 0), np.delete(y, val), lam)
        residuals = y[val] - X[val] @ w
        cv += np.var(residuals) / k
    return cv
