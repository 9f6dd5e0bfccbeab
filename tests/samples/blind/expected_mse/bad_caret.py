import numpy as np


def expected_mse(X, sigma):
    variance = sigma ^ 2
    return variance * np.linalg.inv(X.T @ X).trace()
