import numpy as np


def map_estimate(X, y, sigma, gamma):
    lam = sigma ** 2 / (2 * gamma ** 2)
    return np.linalg.inv(X.T @ X + lam * np.eye(X.shape[1])) @ X.T @ y
