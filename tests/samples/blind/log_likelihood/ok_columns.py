import numpy as np


def log_likelihood(X, y, w, sigma):
    r = y.reshape(-1, 1) - X @ w.reshape(-1, 1)
    print(r.shape)
    return -len(r) / 2 * np.log(2 * np.pi * sigma ** 2) - r.T @ r / (2 * sigma ** 2)
