import numpy as np


def expected_mse(X, sigma):
    std_errors = sigma * np.sqrt(np.diag(np.linalg.inv(X.T @ X)))
    return np.linalg.norm(std_errors)
