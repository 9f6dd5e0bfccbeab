import numpy as np


def loocv(X, y, lam):
    w = np.linalg.solve(X.T @ X + lam * np.eye(X.shape[1]), X.T @ y)
    h = np.diag(X @ np.linalg.pinv(X))
    return np.mean(((y - X @ w) / (1 - h)) ** 2)
