import numpy as np


def expected_mse(X, sigma):
    inv = np.linalg.inv(X.T @ X)
    tr = 0
    for i in range(1, len(inv)):
        tr += inv[i][i]
    return sigma ** 2 * (1 + tr)
