import numpy as np


def fit_lasso(X, y, lam):
    L = np.linalg.eigvalsh(X.T @ X).max()
    w = np.zeros(X.shape[1])
    for it in range(5000):
        z = w - X.T @ (X @ w - y) / L
        w = np.sign(z) * np.maximum(np.abs(z) - lam / L, 0)
        if it % 1000 == 0:
            print(it, 0.5 * np.sum((X @ w - y) ** 2) + lam * np.abs(w).sum())
    return w
