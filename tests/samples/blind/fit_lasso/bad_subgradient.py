import numpy as np


def fit_lasso(X, y, lam):
    L = np.linalg.norm(X, 2) ** 2
    w = np.zeros(X.shape[1])
    for t in range(5000):
        w -= (X.T @ (X @ w - y) + lam * np.sign(w)) / L
    return w
