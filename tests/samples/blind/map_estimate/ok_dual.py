import numpy as np


def map_estimate(X, y, sigma, gamma):
    n, d = X.shape
    lam = (sigma / gamma) ** 2
    print("lambda =", lam)
    if d > n:
        w = X.T @ np.linalg.solve(X @ X.T + lam * np.eye(n), y)
    else:
        w = np.linalg.solve(X.T @ X + lam * np.eye(d), X.T @ y)
    return w[:, None]
