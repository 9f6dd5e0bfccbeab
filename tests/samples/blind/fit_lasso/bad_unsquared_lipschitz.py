import numpy as np


def shrink(v, t):
    return np.sign(v) * np.maximum(np.abs(v) - t, 0)


def fit_lasso(X, y, lam):
    L = np.linalg.svd(X, compute_uv=False)[0]
    w = np.zeros(X.shape[1])
    for _ in range(5000):
        w = shrink(w - X.T @ (X @ w - y) / L, lam / L)
    return w
