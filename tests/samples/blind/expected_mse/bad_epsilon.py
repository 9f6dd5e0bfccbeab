import numpy as np


EPS = 1e-8

def expected_mse(X, sigma):
    s = np.linalg.svd(X, compute_uv=False)
    return sigma ** 2 * np.sum(1.0 / (s ** 2 + EPS))
