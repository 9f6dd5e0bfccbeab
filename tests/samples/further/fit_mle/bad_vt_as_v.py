import numpy as np


def fit_mle(X, y):
    U, s, V = np.linalg.svd(X, full_matrices=False)
    return V @ np.linalg.pinv(np.diag(s), 1e-10) @ U.T @ y
