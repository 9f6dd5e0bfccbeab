import numpy as np


def polynomial_features(x, degree):
    Phi = np.full((len(x), degree + 1), 1)
    for j in range(1, degree + 1):
        Phi[:, j] = x ** j
    return Phi
