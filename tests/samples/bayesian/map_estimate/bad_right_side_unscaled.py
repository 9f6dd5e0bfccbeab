import numpy as np


def map_estimate(X, y, sigma, gamma):
    return np.linalg.solve(X.T @ X / sigma ** 2 + np.eye(X.shape[1]) / gamma ** 2, X.T @ y)
