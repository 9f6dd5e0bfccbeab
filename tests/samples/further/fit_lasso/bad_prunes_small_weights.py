import numpy as np


def fit_lasso(X, y, lam):
    L = np.linalg.norm(X, 2) ** 2
    w = np.zeros(X.shape[1])
    for _ in range(5000):
        v = w + X.T @ (y - X @ w) / L
        w = v - v.clip(-lam / L, lam / L)
    w[abs(w) < 0.01] = 0
    return w
