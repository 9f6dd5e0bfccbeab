import numpy as np


def polynomial_features(x, degree):
    col = x ** degree
    cols = [col]
    for _ in range(degree):
        col = col / x
        cols.insert(0, col)
    return np.stack(cols, axis=1)
