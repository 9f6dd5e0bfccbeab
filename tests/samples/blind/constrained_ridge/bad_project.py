import numpy as np


def constrained_ridge(X, y, theta):
    w = np.linalg.lstsq(X, y, rcond=None)[0]
    if w @ w > theta:
        w *= np.sqrt(theta / (w @ w))
    return w
