import numpy as np


def fit_ridge(X, y, alpha=1.0):
    U, s, Vt = np.linalg.svd(X, full_matrices=False)
    return (Vt.T * (s / (s**2 + alpha))) @ U.T @ y[:, None]
