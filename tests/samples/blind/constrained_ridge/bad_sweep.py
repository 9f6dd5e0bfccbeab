import numpy as np


def constrained_ridge(X, y, theta):
    w = np.linalg.solve(X.T @ X, X.T @ y)
    lam = 1e-8
    while np.sum(w ** 2) > theta:
        w = np.linalg.solve(X.T @ X + lam * np.eye(len(w)), X.T @ y)
        lam *= 1.1
    return w
