import numpy as np


def expected_mse(X, sigma):
    hat = X @ np.linalg.pinv(X)
    return sigma**2 * np.trace(hat) / len(X)
