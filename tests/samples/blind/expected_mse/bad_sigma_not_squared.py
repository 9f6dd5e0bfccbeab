import numpy as np


def expected_mse(X, sigma):
    return sigma * np.trace(np.linalg.inv(X.T @ X))
