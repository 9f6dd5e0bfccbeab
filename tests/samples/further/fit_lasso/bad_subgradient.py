import numpy as np


def fit_lasso(X, y, lam):
    eta = 1 / np.linalg.norm(X, 2) ** 2
    w = np.zeros(X.shape[1])
    for _ in range(5000):
        w -= eta * (X.T @ (X @ w - y) + lam * np.sign(w))
    return w
