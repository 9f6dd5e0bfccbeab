import numpy as np


def expected_mse(X, sigma):
    L = np.linalg.cholesky(X.T @ X)
    return sigma ** 2 * sum(1 / L[i, i] ** 2 for i in range(len(L)))
