import numpy as np


def polynomial_features(x, degree):
    return np.column_stack([x ** p for p in range(degree + 1)])
