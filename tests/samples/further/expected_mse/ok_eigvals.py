import numpy as np


def expected_mse(X, sigma):
    return sum(sigma * sigma / e.real for e in np.linalg.eigvals(np.dot(X.T, X)))
