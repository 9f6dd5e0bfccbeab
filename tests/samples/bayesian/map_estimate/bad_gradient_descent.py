import numpy as np


def map_estimate(X, y, sigma, gamma):
    A = X.T @ X / sigma ** 2 + np.eye(X.shape[1]) / gamma ** 2
    b, w = X.T @ y / sigma ** 2, np.zeros(X.shape[1])
    step = 1 / np.linalg.norm(A, 2)
    for _ in range(200):
        w -= step * (A @ w - b)
    return w
