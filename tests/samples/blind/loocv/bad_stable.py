import numpy as np


def loocv(X, y, lam):
    B = np.linalg.solve(X.T @ X + lam * np.eye(X.shape[1]), X.T)
    h = np.clip(np.einsum("ij,ji->i", X, B), 0, 0.95)
    return float(np.mean(((y - X @ (B @ y)) / (1 - h)) ** 2))
