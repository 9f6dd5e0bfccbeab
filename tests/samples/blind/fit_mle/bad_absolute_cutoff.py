import numpy as np


TOL = 1e-3

def fit_mle(X, y):
    U, s, Vt = np.linalg.svd(X, full_matrices=False)
    keep = s > max(TOL, 1e-12 * s[0])
    return Vt[keep].T @ (U[:, keep].T @ y / s[keep])
