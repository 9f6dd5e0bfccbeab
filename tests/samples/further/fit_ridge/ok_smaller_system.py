import numpy as np
from scipy.linalg import solve


def fit_ridge(X: np.ndarray, y: np.ndarray, lam: float) -> np.ndarray:
    n, d = X.shape
    assert lam > 0 and len(y) == n
    if d > n:
        return X.T @ solve(X @ X.T + lam * np.eye(n), y, assume_a="pos")
    return solve(X.T @ X + lam * np.eye(d), X.T @ y, assume_a="pos")
