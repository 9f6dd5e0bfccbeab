import numpy as np


def polynomial_features(x, degree):
    out = np.ones((len(x), degree + 1))
    for p in range(1, degree):
        out[:, p] = x ** p
    return out
