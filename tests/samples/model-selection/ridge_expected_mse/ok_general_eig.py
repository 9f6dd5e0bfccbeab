import numpy as np
from scipy.linalg import eigvals, inv


def ridge_expected_mse(X, w, sigma, lam):
    e = eigvals(X.T @ X)
    A = inv(X.T @ X + lam * np.eye(len(w)))
    return sigma ** 2 * sum(v / (v + lam) ** 2 for v in e) + lam ** 2 * np.linalg.norm(A @ w) ** 2
