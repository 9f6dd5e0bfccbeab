import numpy as np


def ridge_expected_mse(X, w, sigma, lam):
    G = X.T @ X
    M = np.linalg.inv(G + lam * np.eye(len(w)))
    return sigma ** 2 * np.trace(M * G * M) + lam ** 2 * np.sum((M @ w) ** 2)
