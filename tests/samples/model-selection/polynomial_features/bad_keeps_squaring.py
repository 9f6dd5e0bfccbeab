import numpy as np


def polynomial_features(x, degree):
    columns = [np.ones_like(x)]
    power = x
    for _ in range(degree):
        columns.append(power)
        power = power * power
    return np.column_stack(columns)
