import numpy as np


def fit_mle(X, y):
    return np.linalg.pinv(X) @ y
