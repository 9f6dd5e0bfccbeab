import numpy as np


def fit_lasso(X, y, lam):
    w = np.zeros(X.shape[1])
    while True:
        w_old = w
        for j in range(X.shape[1]):
            rho = X[:, j] @ (y - X @ w) + w[j] * np.sum(X[:, j] ** 2)
            w[j] = np.sign(rho) * max(abs(rho) - lam, 0) / np.sum(X[:, j] ** 2)
        if np.allclose(w, w_old):
            return w
