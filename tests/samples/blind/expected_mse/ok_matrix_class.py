import numpy as np


def expected_mse(X, sigma):
    M = np.asmatrix(X)
    return sigma ** 2 * (M.T * M).I.trace()
