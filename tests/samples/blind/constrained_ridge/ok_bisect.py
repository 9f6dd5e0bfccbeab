import numpy as np


def ridge(X, y, lam):
    return np.linalg.solve(X.T @ X + lam * np.eye(X.shape[1]), X.T @ y)

def constrained_ridge(X, y, theta):
    w = np.linalg.lstsq(X, y, rcond=None)[0]
    if w @ w <= theta:
        return w
    lo, hi = 0, 1
    while np.sum(ridge(X, y, hi) ** 2) > theta:
        hi *= 2
    for _ in range(100):
        mid = (lo + hi) / 2
        if np.sum(ridge(X, y, mid) ** 2) > theta:
            lo = mid
        else:
            hi = mid
    print("lambda:", hi)
    return ridge(X, y, hi)
