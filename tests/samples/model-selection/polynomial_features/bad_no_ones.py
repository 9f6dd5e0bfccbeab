import numpy as np


def polynomial_features(x, degree):
    out = np.zeros((len(x), degree))
    for p in range(1, degree + 1):
        out[:, p - 1] = x ** p
    return out
