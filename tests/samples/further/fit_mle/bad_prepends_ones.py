import numpy as np


def fit_mle(X, y):
    Xb = np.c_[np.ones(len(X)), X]
    return np.linalg.pinv(Xb) @ y
