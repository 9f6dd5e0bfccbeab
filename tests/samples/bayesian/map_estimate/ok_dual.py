import numpy as np


def map_estimate(X, y, sigma, gamma):
    K = gamma ** 2 * X @ X.T + sigma ** 2 * np.eye(len(y))
    return gamma ** 2 * X.T @ np.linalg.solve(K, y)
