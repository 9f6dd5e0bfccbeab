import numpy as np


def constrained_ridge(X, y, theta):
    ridge = lambda lam: np.linalg.solve(X.T @ X + lam * np.eye(X.shape[1]), X.T @ y)
    low, high = 0.0, np.linalg.norm(X.T @ y) / np.sqrt(theta)
    while high - low > 1e-6:
        lam = (low + high) / 2
        low, high = (lam, high) if np.sum(ridge(lam) ** 2) > theta else (low, lam)
    return ridge((low + high) / 2)
