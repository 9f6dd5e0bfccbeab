import numpy as np


def fit_ridge(X, y, lam):
    A = X.T @ X
    np.fill_diagonal(A, lam)
    return np.linalg.solve(A, X.T @ y)
