import numpy as np


def map_estimate(X, y, sigma, gamma):
    R = np.eye(X.shape[1]) * (sigma / gamma) ** 2
    R[0, 0] = 0
    return np.linalg.pinv(X.T @ X + R) @ X.T @ y
