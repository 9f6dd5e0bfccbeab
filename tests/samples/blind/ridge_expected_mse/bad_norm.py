import numpy as np


def ridge_expected_mse(X, w, sigma, lam):
    G = X.T @ X
    e = np.linalg.eigvalsh(G)
    variance = sigma ** 2 * sum(e / (e + lam) ** 2)
    bias = lam ** 2 * np.linalg.norm(np.linalg.inv(G + lam * np.eye(len(G))) @ w)
    return variance + bias
