import numpy as np


def fit_lasso(X, y, lam):
    z = np.sum(X * X, axis=0)
    w = np.zeros(X.shape[1])
    for sweep in range(1000):
        rho = X.T @ (y - X @ w) + z * w
        w = np.sign(rho) * np.maximum(np.abs(rho) - lam, 0) / z
    return w
