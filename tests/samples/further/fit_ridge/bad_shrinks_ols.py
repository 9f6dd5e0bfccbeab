import numpy as np


def fit_ridge(X, y, lam):
    return np.linalg.lstsq(X, y, rcond=None)[0] / (1 + lam)
