import numpy as np


def fit_ridge(X, y, lam):
    return np.linalg.pinv(X.T @ X + lam) @ X.T @ y
