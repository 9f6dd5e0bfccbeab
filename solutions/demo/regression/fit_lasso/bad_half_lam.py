import numpy as np


def fit_lasso(X, y, lam):
    w = np.zeros(X.shape[1])
    for _ in range(1000):
        last = w.copy()
        for j, x in enumerate(X.T):
            rho = x @ (y - X @ w + x * w[j])
            w[j] = np.sign(rho) * max(abs(rho) - lam / 2, 0) / (x @ x)
        if np.abs(w - last).max() < 1e-7:
            break
    return w
