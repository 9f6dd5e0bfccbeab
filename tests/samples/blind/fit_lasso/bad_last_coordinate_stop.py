import numpy as np


def fit_lasso(X, y, lam):
    d = X.shape[1]
    w = np.zeros(d)
    for sweep in range(1000):
        for j in range(d):
            old = w[j]
            z = X[:, j] @ X[:, j]
            rho = X[:, j] @ (y - X @ w) + z * old
            w[j] = np.sign(rho) * max(abs(rho) - lam, 0) / z
            delta = abs(w[j] - old)
        if delta < 1e-6:
            break
    return w
