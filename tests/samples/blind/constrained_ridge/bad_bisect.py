import numpy as np


def constrained_ridge(X, y, theta):
    G, c, I = X.T @ X, X.T @ y, np.eye(X.shape[1])
    lo, hi = 0.0, 1000.0
    for _ in range(100):
        mid = (lo + hi) / 2
        w = np.linalg.solve(G + mid * I, c)
        if w @ w > theta:
            lo = mid
        else:
            hi = mid
    return w
