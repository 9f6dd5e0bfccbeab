import numpy as np


def loocv(X, y, lam):
    U, s, _ = np.linalg.svd(X, full_matrices=False)
    shrink = s ** 2 / (s ** 2 + lam)
    return np.mean(((y - U @ (shrink * (U.T @ y))) / (1 - U ** 2 @ shrink)) ** 2)
