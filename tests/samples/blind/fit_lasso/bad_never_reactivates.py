import numpy as np


def fit_lasso(X, y, lam):
    w = np.zeros(X.shape[1])
    active = list(range(len(w)))
    for _ in range(1000):
        prev = w.copy()
        for j in active:
            x = X[:, j]
            rho = x @ (y - X @ w + x * w[j])
            w[j] = np.sign(rho) * max(abs(rho) - lam, 0) / (x @ x)
        active = [j for j in active if w[j] != 0]
        if np.abs(w - prev).max() < 1e-9:
            break
    return w
