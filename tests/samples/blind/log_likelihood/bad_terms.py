import numpy as np


def log_likelihood(X, y, w, sigma):
    n = X.shape[0]
    sse = np.sum((y - X.dot(w)) ** 2)
    return -n / 2 * np.log(2 * np.pi * sigma ** 2) - sse / 2 * sigma ** 2
