import numpy as np


def loocv(X, y, lam):
    H = X @ np.linalg.solve(X.T @ X + lam * np.eye(X.shape[1]), X.T)
    return np.mean((y - H @ y) ** 2 / (1 - np.diag(H)))
