import numpy as np


def fit_lasso(X, y, lam, lr=0.001, iters=5000):
    w = np.zeros(X.shape[1])
    for _ in range(iters):
        w = w - lr * X.T @ (X @ w - y)
        w = np.sign(w) * np.maximum(np.abs(w) - lr * lam, 0)
    return w
