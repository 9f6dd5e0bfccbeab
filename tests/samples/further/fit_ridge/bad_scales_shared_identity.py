import numpy as np

EYES = {}


def fit_ridge(X, y, lam):
    d = X.shape[1]
    penalty = EYES.setdefault(d, np.eye(d))
    penalty *= lam
    return np.linalg.solve(X.T @ X + penalty, X.T @ y)
