import numpy as np


def laplace_lambda(sigma, b):
    return float(np.square(sigma) * np.reciprocal(b))
