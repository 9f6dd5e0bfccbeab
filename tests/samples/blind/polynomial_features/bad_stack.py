import numpy as np


def polynomial_features(x, degree):
    cols = [np.ones(len(x)), x]
    for p in range(2, degree + 1):
        cols.append(x ** p)
    return np.column_stack(cols)
