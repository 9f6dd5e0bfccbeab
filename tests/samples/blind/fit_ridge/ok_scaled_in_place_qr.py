import numpy as np
from math import sqrt
from scipy.linalg import solve_triangular

def fit_ridge(X, y, lam):
    X /= sqrt(lam)
    y /= sqrt(lam)
    Q, R = np.linalg.qr(np.vstack([X, np.eye(X.shape[1])]))
    return solve_triangular(R, Q[:len(y)].T @ y)
