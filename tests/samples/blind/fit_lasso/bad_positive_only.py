import numpy as np


def soft(rho, lam):
    if rho > lam:
        return rho - lam
    return 0.0


def fit_lasso(X, y, lam):
    w = np.zeros(X.shape[1])
    for _ in range(1000):
        old = w.copy()
        for j in range(len(w)):
            col = X[:, j]
            w[j] = soft(col @ (y - X @ w + col * w[j]), lam) / (col @ col)
        if np.abs(w - old).max() < 1e-8:
            break
    return w
