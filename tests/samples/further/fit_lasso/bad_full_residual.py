import numpy as np


def fit_lasso(X, y, lam):
    w = np.zeros(X.shape[1])
    for _ in range(500):
        for j, x in enumerate(X.T):
            rho = x @ (y - X @ w)
            w[j] = np.sign(rho) * max(abs(rho) - lam, 0) / (x @ x)
    return w
