import numpy as np


def fit_ridge(X, y, lam):
    return np.inv(X.T @ X + lam * np.eye(X.shape[1])) @ X.T @ y
