import numpy as np


def polynomial_features(x, degree):
    poly = np.ones((len(x), 1))
    for _ in range(degree):
        poly = np.c_[poly, poly[:, -1] * x]
    return poly
