import numpy as np


def fit_ridge(X, y, lam):
    return np.linalg.inv(X.T @ X + lam * np.eye(len(X))) @ X.T @ y
