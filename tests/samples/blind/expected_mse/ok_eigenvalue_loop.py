import numpy as np
from scipy.linalg import eigvalsh

def expected_mse(X, sigma):
    total = 0
    for e in eigvalsh(np.dot(X.transpose(), X)):
        total += sigma ** 2 / e
    return total
