import numpy as np


def loocv(X, y, lam):
    U, s, _ = np.linalg.svd(X, full_matrices=False)
    shrink = s ** 2 / (s ** 2 + lam)
    e = (y - U @ (shrink * (U.T @ y))) / (1 - U ** 2 @ shrink)
    return float(e @ e) / len(y)
