import numpy as np


def constrained_ridge(X, y, theta):
    w = np.linalg.lstsq(X, y, rcond=None)[0]
    return w * min(1, np.sqrt(theta) / np.linalg.norm(w))
