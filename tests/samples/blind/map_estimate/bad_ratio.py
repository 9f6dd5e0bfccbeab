import numpy as np


def map_estimate(X, y, sigma, gamma):
    lam = gamma ** 2 / sigma ** 2
    return np.linalg.solve(X.T @ X + lam * np.eye(X.shape[1]), X.T @ y)
