import numpy as np


def loocv(X, y, lam):
    U, s, _ = np.linalg.svd(X, full_matrices=False)
    H = U * (s / (s + lam)) @ U.T
    return np.mean(((y - H @ y) / (1 - np.diag(H))) ** 2)
