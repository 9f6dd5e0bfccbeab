import numpy as np


def ridge_expected_mse(X, w, sigma, lam):
    _, s, Vt = np.linalg.svd(X)
    e = np.zeros(len(w))
    e[:len(s)] = s ** 2
    return np.sum((sigma ** 2 * e + lam ** 2 * (Vt @ w) ** 2) / (e + lam) ** 2)
