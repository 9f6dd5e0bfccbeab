import numpy as np


def fit_lasso(X, y, lam):
    n, d = X.shape
    w = np.zeros(d)
    for it in range(1000):
        for j in range(d):
            r = y - X.dot(w)
            rho = X[:, j].dot(r)
            w[j] = np.sign(rho) * max(abs(rho) - lam, 0) / np.sum(X[:, j] ** 2)
    return w
