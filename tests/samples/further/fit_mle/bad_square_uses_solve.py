import numpy as np


def fit_mle(X, y):
    n, d = X.shape
    if n == d:
        return np.linalg.solve(X, y)
    return np.linalg.lstsq(X, y, rcond=None)[0]
