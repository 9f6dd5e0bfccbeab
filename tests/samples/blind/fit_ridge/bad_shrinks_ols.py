import numpy as np


def fit_ridge(X, y, lam):
    w_ols = np.linalg.lstsq(X, y, rcond=None)[0]
    shrinkage = 1.0 / (1.0 + lam)
    return shrinkage * w_ols
