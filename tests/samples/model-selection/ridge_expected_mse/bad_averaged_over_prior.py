import numpy as np


def ridge_expected_mse(X, w, sigma, lam):
    return sigma ** 2 * np.trace(np.linalg.inv(X.T @ X + lam * np.eye(len(w))))
