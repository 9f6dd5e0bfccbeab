import numpy as np


def fit_mle(X, y):
    U, s, Vt = np.linalg.svd(X, full_matrices=False)
    s_inv = np.array([1 / v if v > 1e-3 else 0.0 for v in s])
    return Vt.T @ (s_inv * (U.T @ y))
