import numpy as np


def log_likelihood(X, y, w, sigma):
    p = np.exp(-(y - X @ w) ** 2 / (2 * sigma ** 2)) / np.sqrt(2 * np.pi * sigma ** 2)
    return np.log(np.prod(p))
