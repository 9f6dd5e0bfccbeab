import numpy as np


def constrained_ridge(X, y, theta):
    low, high = 0.0, 1e6
    for _ in range(60):
        lam = (low + high) / 2
        w = np.linalg.solve(X.T @ X + lam * np.eye(X.shape[1]), X.T @ y)
        if w @ w > theta:
            low = lam
        else:
            high = lam
    return lam
