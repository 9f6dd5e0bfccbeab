import numpy as np


def fit_lasso(X, y, lam):
    L = np.linalg.norm(X, 2) ** 2
    w = np.zeros(X.shape[1])
    for i in range(5000):
        u = w + X.T @ (y - X @ w) / L
        w_new = np.sign(u) * np.maximum(np.abs(u) - lam / L, 0)
        if np.max(w_new - w) < 1e-6:
            return w_new
        w = w_new
    return w
