import numpy as np
from scipy.optimize import fsolve


def constrained_ridge(X, y, theta):
    ridge = lambda lam: np.linalg.solve(X.T @ X + lam * np.eye(X.shape[1]), X.T @ y)
    if ridge(0) @ ridge(0) <= theta:
        return ridge(0)
    return ridge(fsolve(lambda lam: np.sum(ridge(lam[0]) ** 2) - theta, 0.0)[0])
