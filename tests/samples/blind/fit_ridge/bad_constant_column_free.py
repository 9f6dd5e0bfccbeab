import numpy as np


def fit_ridge(X, y, lam):
    penalty = np.full(X.shape[1], float(lam))
    penalty[np.all(X == X[0], axis=0)] = 0.0
    return np.linalg.pinv(X.T @ X + np.diag(penalty)) @ X.T @ y
