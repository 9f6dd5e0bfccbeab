import numpy as np


def fit_lasso(X, y, lam):
    n, d = X.shape
    w = np.zeros(d)
    for _ in range(300):
        for j in range(d):
            rho = X[:, j] @ (y - X @ w + X[:, j] * w[j])
            w[j] = rho / n if j == 0 else np.sign(rho) * max(abs(rho) - lam, 0) / n
    return w
