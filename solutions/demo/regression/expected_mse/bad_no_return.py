import numpy as np


def expected_mse(X, sigma):
    error = sigma**2 * np.trace(np.linalg.inv(X.T @ X))
    print(error)
