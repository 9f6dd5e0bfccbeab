import numpy as np


def fit_lasso(X, y, lam, max_iter=1e3):
    w = np.zeros(X.shape[1])
    for _ in range(max_iter):
        for j, x in enumerate(X.T):
            rho = x @ (y - X @ w + x * w[j])
            w[j] = np.sign(rho) * max(abs(rho) - lam, 0) / (x @ x)
    return w
