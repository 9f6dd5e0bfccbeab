import numpy as np


def polynomial_features(x, degree):
    out = np.ones((x.size, degree + 1))
    cur = x.copy()
    for j in range(1, degree + 1):
        out[:, j] = cur
        cur *= cur
    return out
