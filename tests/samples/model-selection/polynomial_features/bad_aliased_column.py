import numpy as np


def polynomial_features(x, degree):
    power = np.ones(len(x))
    columns = [power]
    for _ in range(degree):
        power *= x
        columns.append(power)
    return np.array(columns).T
