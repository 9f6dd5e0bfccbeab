import numpy as np


def fit_mle(X, y):
    if X.shape[0] < X.shape[1]:  # make sure samples are rows
        X = X.T
    return np.linalg.pinv(X) @ y
