import numpy as np


def fit_ridge(X, y, lam):
    N, D = X.shape
    return np.linalg.solve(X.T @ X / N + lam * np.eye(D), X.T @ y / N)
