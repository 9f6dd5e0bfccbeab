import numpy as np


def fit_mle(X, y):
    _, idx = np.unique(X, axis=0, return_index=True)
    idx = np.sort(idx)
    return np.linalg.pinv(X[idx]) @ y[idx]
