import numpy as np


def loocv(X, y, lam):
    A = np.linalg.inv(X.T @ X + lam * np.eye(X.shape[1]))
    h = np.einsum("ij,jk,ik->i", X, A, X)
    return np.mean(((y - X @ A @ X.T @ y) / (1 - h)) ** 2)
