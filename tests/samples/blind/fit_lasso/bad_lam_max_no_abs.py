import numpy as np


def fit_lasso(X, y, lam):
    G, c = X.T @ X, X.T @ y
    w = np.zeros(len(c))
    if lam >= c.max():
        return w
    for _ in range(1000):
        last = w.copy()
        for j in range(len(c)):
            rho = c[j] - G[j] @ w + G[j, j] * w[j]
            w[j] = np.sign(rho) * max(abs(rho) - lam, 0) / G[j, j]
        if np.abs(w - last).max() < 1e-8:
            break
    return w
