import numpy as np


def fit_ridge(X, y, lam):
    I = np.eye(X.shape[1])
    return (np.linalg.pinv(X.T @ X) + lam * I) @ X.T @ y
