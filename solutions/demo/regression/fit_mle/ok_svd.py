import numpy as np


def fit_mle(X, y):
    U, s, Vt = np.linalg.svd(X, full_matrices=False)
    keep = s > 1e-10 * s[0]
    return Vt[keep].T @ (U[:, keep].T @ y / s[keep])
