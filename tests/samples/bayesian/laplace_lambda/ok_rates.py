import numpy as np


def laplace_lambda(sigma, b):
    return np.reciprocal(float(b)) / np.power(float(sigma), -2)
