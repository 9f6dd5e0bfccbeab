import numpy as np


def loocv(X, y, lam):
    U, s, _ = np.linalg.svd(X)
    U = U[:, :len(s)]
    H = U @ np.diag(s ** 2 / (s ** 2 + lam)) @ U.T
    return np.mean(((y - H @ y) / (1 - np.diag(H))) ** 2)
