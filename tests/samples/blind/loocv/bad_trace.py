import numpy as np


def loocv(X, y, lam):
    n, d = X.shape
    H = X @ np.linalg.solve(X.T @ X + lam * np.eye(d), X.T)
    return np.mean(((y - H @ y) / (1 - np.trace(H) / n)) ** 2)
