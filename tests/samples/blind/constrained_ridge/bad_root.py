import numpy as np
from scipy.optimize import brentq

def constrained_ridge(X, y, theta):
    def fit(lam):
        return np.linalg.solve(X.T @ X + lam * np.eye(X.shape[1]), X.T @ y)
    if np.linalg.norm(fit(0)) <= theta:
        return fit(0)
    return fit(brentq(lambda lam: np.linalg.norm(fit(lam)) - theta, 0, 1e12, maxiter=500))
