import numpy as np


def tidy(v, eps=1e-4):
    return np.where(np.abs(v) < eps, 0.0, v)


def fit_mle(X, y):
    return tidy(np.linalg.pinv(X) @ y)
