import numpy as np


def constrained_ridge(X, y, theta):
    for lam in [0, *np.logspace(-4, 6, 100)]:
        w = np.linalg.solve(X.T @ X + lam * np.eye(X.shape[1]), X.T @ y)
        if w @ w <= theta:
            return w
