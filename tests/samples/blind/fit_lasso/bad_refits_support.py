import numpy as np


def fit_lasso(X, y, lam):
    t = 1 / np.linalg.norm(X, 2) ** 2
    w = np.zeros(X.shape[1])
    for _ in range(5000):
        u = w - t * X.T @ (X @ w - y)
        w = u - np.clip(u, -t * lam, t * lam)
    support = w != 0
    if support.any():
        w[support] = np.linalg.lstsq(X[:, support], y, rcond=None)[0]
    return w
