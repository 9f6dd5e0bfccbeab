import numpy as np


def fit_ridge(X, y, lam):
    if X.shape[1] == len(y):
        X = X.T
    return np.linalg.solve(X.T @ X + lam * np.eye(X.shape[1]), X.T @ y)
