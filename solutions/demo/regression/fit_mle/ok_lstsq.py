import numpy as np


def fit_mle(X, y):
    w, *_ = np.linalg.lstsq(X, y, rcond=None)
    return w
