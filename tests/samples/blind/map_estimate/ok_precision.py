import numpy as np


def map_estimate(X, y, sigma, gamma):
    A = X.T @ X / sigma ** 2 + np.eye(X.shape[1]) / gamma ** 2
    return np.linalg.inv(A) @ X.T @ y / sigma ** 2
