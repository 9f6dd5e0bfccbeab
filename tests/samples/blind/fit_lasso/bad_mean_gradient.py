import numpy as np


def fit_lasso(X, y, lam):
    n, d = X.shape
    lr = n / np.linalg.norm(X, 2) ** 2
    w = np.zeros(d)
    for _ in range(5000):
        w = w - lr * X.T @ (X @ w - y) / n
        w = np.sign(w) * np.maximum(abs(w) - lr * lam, 0)
    return w
