import numpy as np


def expected_mse(X, sigma):
    eigenvalues = {float(e) for e in np.linalg.eigvalsh(X.T @ X)}
    return sigma ** 2 * sum(1 / e for e in eigenvalues)
