import numpy as np


def map_estimate(X, y, sigma, gamma):
    lam = sigma ** 2 / gamma ** 2
    step = 1 / (np.linalg.norm(X, 2) ** 2 + lam)
    w = np.zeros(X.shape[1])
    for _ in range(500):
        w -= step * (X.T @ (X @ w - y) + lam * w)
    return w
