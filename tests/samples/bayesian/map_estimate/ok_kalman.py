import numpy as np


def map_estimate(X, y, sigma, gamma):
    m, S = np.zeros(X.shape[1]), gamma ** 2 * np.eye(X.shape[1])
    for x, target in zip(X, y):
        gain = S @ x / (sigma ** 2 + x @ S @ x)
        m = m + gain * (target - x @ m)
        S = S - np.outer(gain, x @ S)
    return m.reshape(-1, 1)
