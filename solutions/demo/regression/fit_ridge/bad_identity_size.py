import numpy as np


def fit_ridge(X, y, lam):
    A = X.T @ X + lam * np.eye(len(y))
    return np.linalg.solve(A, X.T @ y)
