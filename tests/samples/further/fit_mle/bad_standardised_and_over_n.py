import numpy as np


def fit_mle(X, y):
    Z = (X - X.mean(0)) / (X.std(0) + 1e-12)
    return np.linalg.pinv(Z.T @ Z) @ (Z.T @ y / len(y))
