import numpy as np


def fit_mle(X, y):
    n, d = X.shape
    if n == d:
        w = np.linalg.solve(X, y)
    else:
        w = np.linalg.lstsq(X, y, rcond=None)[0]
    return w
