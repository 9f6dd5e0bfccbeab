import numpy as np


def constrained_ridge(X, y, theta):
    w = np.zeros(X.shape[1])
    step = 1 / np.linalg.norm(X, 2) ** 2
    for _ in range(2000):
        w = w - step * X.T @ (X @ w - y)
        if w @ w > theta:
            w *= np.sqrt(theta / (w @ w))
    return w
