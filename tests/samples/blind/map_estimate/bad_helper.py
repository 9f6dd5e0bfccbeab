import numpy as np


def fit_ridge(X, y, lam):
    return np.linalg.inv(X.T @ X + lam * np.identity(X.shape[1])) @ X.T @ y

def map_estimate(X, y, sigma, gamma):
    return fit_ridge(X, y, sigma / gamma)
