import numpy as np
from scipy.optimize import brentq

def constrained_ridge(X, y, theta):
    U, s, Vt = np.linalg.svd(X, full_matrices=False)
    c = s * (U.T @ y)
    gap = lambda lam: np.sum((c / (s ** 2 + lam)) ** 2) - theta
    lam = 0.0
    if gap(0.0) > 0:
        lam = brentq(gap, 0, 2 * np.linalg.norm(c) / np.sqrt(theta), xtol=1e-20, maxiter=500)
    return Vt.T @ (c / (s ** 2 + lam))
