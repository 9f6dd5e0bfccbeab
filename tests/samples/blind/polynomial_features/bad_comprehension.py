import numpy as np


def polynomial_features(x, degree):
    return np.array([[v ** p for p in range(1, degree + 1)] for v in x])
