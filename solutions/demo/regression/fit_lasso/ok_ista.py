import numpy as np


def fit_lasso(X, y, lam):
    step = 1 / np.linalg.norm(X, 2) ** 2
    w = np.zeros(X.shape[1])
    for _ in range(5000):
        z = w - step * X.T @ (X @ w - y)
        new = np.sign(z) * np.maximum(np.abs(z) - step * lam, 0)
        if np.abs(new - w).max() < 1e-6:
            return new
        w = new
    return w
