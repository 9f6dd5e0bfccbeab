import numpy as np


def fit_ridge(X, y, lam):
    X /= lam**0.5
    y /= lam**0.5
    return np.linalg.solve(X.T @ X + np.eye(X.shape[1]), X.T @ y)
