import numpy as np


def loocv(X, y, lam):
    w = np.linalg.solve(X.T @ X + lam * np.eye(X.shape[1]), X.T @ y)
    Q, _ = np.linalg.qr(X)
    h = (Q ** 2).sum(axis=1)
    return np.mean(((y - X @ w) / (1 - h)) ** 2)
