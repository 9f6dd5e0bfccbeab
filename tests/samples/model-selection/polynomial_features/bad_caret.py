import numpy as np


def polynomial_features(x, degree):
    return np.stack([x ^ p for p in range(degree + 1)], axis=1)
