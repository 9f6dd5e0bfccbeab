import numpy as np


def fit_lasso(X, y, lam):
    w = np.zeros(X.shape[1])
    for _ in range(1000):
        for j, x in enumerate(X.T):
            w[j] = 0
            w[j] = max(x @ (y - X @ w) - lam, 0) / (x @ x)
    return w
