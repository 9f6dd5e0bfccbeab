import numpy as np


def polynomial_features(x, degree):
    out = np.full((len(x), degree + 1), 1)
    for p in range(1, degree + 1):
        out[:, p] = x ** p
    return out
