import numpy as np


def ridge_expected_mse(X, w, sigma, lam):
    A = np.linalg.inv(X.T @ X + lam * np.eye(len(w)))
    return sigma ** 2 * (np.trace(A) - lam * np.trace(A @ A)) + lam ** 2 * w @ A @ A @ w
