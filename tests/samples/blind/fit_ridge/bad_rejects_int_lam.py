import numpy as np


def fit_ridge(X, y, lam):
    if not isinstance(lam, float) or lam <= 0:
        raise ValueError("lam must be a positive number")
    return np.linalg.solve(X.T @ X + lam * np.eye(X.shape[1]), X.T @ y)
