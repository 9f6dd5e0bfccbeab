import numpy as np
from scipy.optimize import brentq


def constrained_ridge(X, y, theta):
    def ridge(lam):
        return np.linalg.solve(X.T @ X + lam * np.eye(X.shape[1]), X.T @ y)
    if np.sum(ridge(0) ** 2) <= theta:
        return ridge(0)
    return ridge(brentq(lambda lam: np.sum(ridge(lam) ** 2) - theta, 0, 1e6))
