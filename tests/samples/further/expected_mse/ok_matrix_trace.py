import numpy as np


def expected_mse(X, sigma):
    M = np.asmatrix(X)
    return (M.T * M).I.trace() * sigma**2
