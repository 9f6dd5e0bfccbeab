import numpy as np


def constrained_ridge(X, y, theta):
    return np.linalg.solve(X.T @ X + theta * np.eye(X.shape[1]), X.T @ y)
