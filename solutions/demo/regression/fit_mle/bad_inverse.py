import numpy as np


def fit_mle(X, y):
    return np.linalg.inv(X.T @ X) @ X.T @ y
