import numpy as np


def log_likelihood(X, y, w, sigma):
    N = len(w)
    z = (y - X @ w) / sigma
    return -N * np.log(sigma * np.sqrt(2 * np.pi)) - 0.5 * np.sum(z ** 2)
