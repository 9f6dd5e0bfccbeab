import numpy as np


def fit_lasso(X, y, lam):
    z = (X**2).sum(0)
    w = np.zeros(len(z))
    for _ in range(1000):
        rho = X.T @ (y - X @ w) + z * w
        w = np.sign(rho) * np.maximum(abs(rho) - lam, 0) / z
    return w
