import numpy as np


def fit_ridge(X, y, lam):
    n, d = X.shape
    w = np.random.randn(d)
    H = (X.T @ X + lam * np.eye(d)) / n
    for step in range(8):
        w = w - np.linalg.solve(H, (X.T @ (X @ w - y) + lam * w) / n)
    return w
