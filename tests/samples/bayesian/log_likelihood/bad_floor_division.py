import numpy as np


def log_likelihood(X, y, w, sigma):
    n = len(y)
    squares = np.sum((y - X @ w) ** 2)
    return -(n // 2) * np.log(2 * np.pi * sigma ** 2) - squares / (2 * sigma ** 2)
