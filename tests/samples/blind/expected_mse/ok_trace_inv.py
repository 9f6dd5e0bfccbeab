import numpy as np


def expected_mse(X, sigma):
    cov = sigma * sigma * np.linalg.inv(X.T @ X)
    print("variances:", cov.diagonal())
    return cov.trace()
