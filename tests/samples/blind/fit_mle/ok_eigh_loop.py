import numpy as np


def fit_mle(X, y):
    vals, vecs = np.linalg.eigh(X.T @ X)
    b = X.T @ y
    w = np.zeros(X.shape[1])
    for val, v in zip(vals, vecs.T):
        if val > 1e-11 * vals[-1]:
            w += (v @ b) / val * v
    return w
