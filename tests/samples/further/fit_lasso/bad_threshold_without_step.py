import numpy as np


def fit_lasso(X, y, lam):
    L = np.linalg.norm(X, 2) ** 2
    w = np.zeros(X.shape[1])
    for _ in range(5000):
        v = w + X.T @ (y - X @ w) / L
        w = np.sign(v) * np.maximum(abs(v) - lam, 0)
    return w
