import numpy as np
from scipy.optimize import brentq


def constrained_ridge(X, y, theta):
    ridge = lambda lam: np.linalg.solve(X.T @ X + lam * np.eye(X.shape[1]), X.T @ y)
    return ridge(brentq(lambda lam: np.sum(ridge(lam) ** 2) - theta, 0, 1e8))
