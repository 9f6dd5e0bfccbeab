import numpy as np


def ridge_expected_mse(X, w, sigma, lam):
    G = X.T @ X
    A = np.linalg.inv(G + lam * np.eye(X.shape[1]))
    bias = A @ G @ w - w
    return sigma ** 2 * np.trace(A @ G @ A) + bias @ bias
