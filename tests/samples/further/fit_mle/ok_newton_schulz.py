import numpy as np


def fit_mle(X, y):
    P = X.T / np.sum(X * X)
    for _ in range(36):
        P = 2 * P - P @ X @ P
    return P @ X @ P @ y
