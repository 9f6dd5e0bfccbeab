import numpy as np


def polynomial_features(x, degree):
    return np.polynomial.polynomial.polyvander(x, degree)
