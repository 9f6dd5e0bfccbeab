import numpy as np


def expected_mse(X, sigma):
    covariance = sigma * sigma * np.linalg.inv(np.dot(X.T, X))
    return sum(covariance[i, i] for i in range(len(covariance)))
