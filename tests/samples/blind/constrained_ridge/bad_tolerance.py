import numpy as np


def constrained_ridge(X, y, theta):
    def fit(lam):
        return np.linalg.solve(X.T @ X + lam * np.eye(X.shape[1]), X.T @ y)
    if np.sum(fit(0) ** 2) <= theta:
        return fit(0)
    lo, hi = 0, 1e9
    while hi - lo > 1e-3:
        mid = (lo + hi) / 2
        if np.sum(fit(mid) ** 2) > theta:
            lo = mid
        else:
            hi = mid
    return fit(hi)
