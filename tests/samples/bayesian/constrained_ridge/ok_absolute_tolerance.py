import numpy as np


def constrained_ridge(X, y, theta):
    w = np.linalg.pinv(X) @ y
    low, high = 0, 1e6
    if w @ w > theta:
        while abs(w @ w - theta) > 1e-6:
            lam = (low + high) / 2
            w = np.linalg.inv(X.T @ X + lam * np.eye(len(w))) @ X.T @ y
            low, high = (lam, high) if w @ w > theta else (low, lam)
    return w
