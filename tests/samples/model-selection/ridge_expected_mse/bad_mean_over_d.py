import numpy as np


def ridge_expected_mse(X, w, sigma, lam):
    e = np.linalg.eigvalsh(X.T @ X)
    A = np.linalg.inv(X.T @ X + lam * np.eye(len(w)))
    variance = sigma ** 2 * np.sum(e / (e + lam) ** 2)
    bias = lam ** 2 * np.linalg.norm(A @ w) ** 2
    return (variance + bias) / len(w)
