import numpy as np


def fit_ridge(X, y, lam):
    penalty = np.where((X == 1).all(axis=0), 0.0, lam)
    return np.linalg.solve(X.T @ X + np.diag(penalty), X.T @ y)
