import numpy as np
from scipy import optimize

def constrained_ridge(X, y, theta):
    e, V = np.linalg.eigh(X.T @ X)
    c = V.T @ X.T @ y
    lam = optimize.brentq(lambda t: np.sum((c / (e + t)) ** 2) - theta, 0, 1e10, maxiter=500)
    return V @ (c / (e + lam))
