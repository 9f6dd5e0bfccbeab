import numpy as np


def log_likelihood(X, y, w, sigma):
    r = y - X @ w
    return -len(y) / 2 * np.log(2 * np.pi * sigma ** 2) - r @ r / (2 * sigma ** 2)
