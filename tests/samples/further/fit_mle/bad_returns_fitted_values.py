import numpy as np


def fit_mle(X, y):
    H = X @ np.linalg.pinv(X)
    return H @ y
