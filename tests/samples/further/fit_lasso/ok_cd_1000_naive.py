import numpy as np


def fit_lasso(X, y, lam):
    n, d = X.shape
    w = np.zeros(d)
    for sweep in range(1000):
        for j in range(d):
            others = np.delete(X, j, axis=1) @ np.delete(w, j)
            rho = np.sum(X[:, j] * (y - others))
            z = np.sum(X[:, j] ** 2)
            if rho > lam:
                w[j] = (rho - lam) / z
            elif rho < -lam:
                w[j] = (rho + lam) / z
            else:
                w[j] = 0
    return w
