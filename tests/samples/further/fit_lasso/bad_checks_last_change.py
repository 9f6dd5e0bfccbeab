import numpy as np


def fit_lasso(X, y, lam):
    w = np.zeros(X.shape[1])
    for _ in range(1000):
        for j, x in enumerate(X.T):
            rho = x @ (y - X @ w + x * w[j])
            new = np.sign(rho) * max(abs(rho) - lam, 0) / (x @ x)
            change = abs(new - w[j])
            w[j] = new
        if change < 1e-9:
            break
    return w
