import numpy as np


def log_likelihood(X, y, w, sigma):
    r = y - X @ w
    return -0.5 * len(y) * np.log(2 * np.pi * sigma) - r @ r / (2 * sigma ** 2)
