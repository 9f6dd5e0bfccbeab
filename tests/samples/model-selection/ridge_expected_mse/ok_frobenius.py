import numpy as np


def ridge_expected_mse(X, w, sigma, lam):
    B = np.linalg.pinv(X.T @ X + lam * np.eye(len(w))) @ X.T
    return (sigma * np.linalg.norm(B)) ** 2 + np.sum((B @ X @ w - w) ** 2)
