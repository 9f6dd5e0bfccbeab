import numpy as np


def loocv(X, y, lam):
    H = X @ np.linalg.inv(X.T @ X + lam * np.eye(X.shape[1])) @ X.T
    print("max leverage", H.diagonal().max())
    return np.mean(((y - H @ y) / (1 - np.diag(H))) ** 2)
