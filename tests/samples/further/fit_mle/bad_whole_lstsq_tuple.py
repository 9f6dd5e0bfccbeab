import numpy as np


def fit_mle(X, y):
    return np.linalg.lstsq(X, y, rcond=None)
