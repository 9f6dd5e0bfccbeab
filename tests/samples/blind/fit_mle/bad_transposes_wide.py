import numpy as np


def fit_mle(X, y):
    X = np.atleast_2d(X)
    if X.shape[0] < X.shape[1]:
        X = X.T
    return np.linalg.pinv(X) @ y
