import numpy as np


def loocv(X, y, lam):
    inverse = np.linalg.inv(X.T @ X + lam * np.eye(X.shape[1]))
    b, total = X.T @ y, 0.0
    for x, target in zip(X, y):
        u = inverse @ x
        without = inverse + np.outer(u, u) / (1 - x @ u)
        total += (target - x @ without @ (b - target * x)) ** 2
    return total / len(y)
