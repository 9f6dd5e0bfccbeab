import numpy as np


def fit_ridge(X, y, lambd, steps=3):
    n, d = X.shape
    Y = y.reshape(-1, 1)
    H = X.T @ X / n + (lambd / n) * np.identity(d)
    w = np.zeros((d, 1))
    for _ in range(steps):
        g = X.T @ (X @ w - Y) / n + (lambd / n) * w
        w = w - np.linalg.solve(H, g)
    return w
