import numpy as np


def fit_mle(X, y):
    _, first = np.unique(X, axis=0, return_index=True)
    return np.linalg.pinv(X[first]) @ y[first]
