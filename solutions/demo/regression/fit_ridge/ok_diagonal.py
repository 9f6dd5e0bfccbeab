import numpy as np


def fit_ridge(X, y, lam):
    A = X.T @ X
    A[np.diag_indices_from(A)] += lam
    return np.linalg.solve(A, X.T @ y)
