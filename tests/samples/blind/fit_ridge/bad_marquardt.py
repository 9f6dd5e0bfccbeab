import numpy as np


def fit_ridge(X, y, lam):
    G = X.T @ X
    D = np.diag(np.diag(G))
    return np.linalg.pinv(G + lam * D) @ X.T @ y
