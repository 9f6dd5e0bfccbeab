import numpy as np


def laplace_lambda(sigma, b):
    return np.divide(np.square(sigma), b)
