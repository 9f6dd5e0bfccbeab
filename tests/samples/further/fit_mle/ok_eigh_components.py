import numpy as np


def fit_mle(X, y):
    vals, vecs = np.linalg.eigh(X.T @ X)
    w = np.zeros(X.shape[1])
    for e, v in zip(vals, vecs.T):
        if e > 1e-10 * vals[-1]:
            w += v * ((X @ v) @ y) / e
    return w
