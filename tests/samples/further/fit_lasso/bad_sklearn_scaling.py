import numpy as np


def fit_lasso(X, y, lam):
    n, d = X.shape
    step = n / np.linalg.norm(X, 2) ** 2
    w = np.zeros(d)
    for _ in range(5000):
        v = w - step * X.T @ (X @ w - y) / n
        w = np.sign(v) * np.maximum(abs(v) - step * lam, 0)
    return w
