import numpy as np


def fit_mle(X, y):
    X = np.column_stack([np.ones(len(X)), X])
    return np.linalg.pinv(X) @ y
