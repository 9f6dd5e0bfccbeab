import numpy as np


def polynomial_features(x, degree):
    columns = [np.ones(len(x)), x]
    for p in range(2, degree + 1):
        columns.append(x ** p)
    return np.column_stack(columns)
