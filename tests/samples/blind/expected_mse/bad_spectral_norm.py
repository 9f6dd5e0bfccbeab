import numpy as np


def expected_mse(X, sigma):
    P = np.linalg.pinv(X)
    return sigma ** 2 * np.linalg.norm(P, 2) ** 2
