import numpy as np


def map_estimate(X, y, sigma, gamma):
    S = np.linalg.inv(X.T @ X / sigma ** 2 + np.eye(X.shape[1]) / gamma ** 2)
    return S @ X.T @ y
