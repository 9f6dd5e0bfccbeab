import numpy as np


def constrained_ridge(X, y, theta):
    e, V = np.linalg.eigh(X.T @ X)
    c, lam = V.T @ X.T @ y, 0.0
    while np.sum((c / (e + lam)) ** 2) > theta * (1 + 1e-8):
        lam += (np.sum((c / (e + lam)) ** 2) - theta) / (2 * np.sum(c ** 2 / (e + lam) ** 3))
    return V @ (c / (e + lam))
