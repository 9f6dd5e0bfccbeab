import numpy as np

from autograder import Array, exercise


@exercise
def ridge_expected_mse(X: Array, w: Array, sigma: float, lam: float) -> float:
    e, V = np.linalg.eigh(X.T @ X)
    return float(np.sum((sigma**2 * e + lam**2 * (V.T @ w) ** 2) / (e + lam) ** 2))
