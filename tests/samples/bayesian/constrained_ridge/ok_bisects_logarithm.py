import numpy as np


def constrained_ridge(X, y, theta):
    low, high = 1e-8, 1e8
    while high / low > 1 + 1e-6:
        lam = np.sqrt(low * high)
        w = np.linalg.solve(X.T @ X + lam * np.eye(X.shape[1]), X.T @ y)
        low, high = (lam, high) if w @ w > theta else (low, lam)
    return w
