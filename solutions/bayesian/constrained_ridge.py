import numpy as np

from autograder import Array, exercise


@exercise
def constrained_ridge(X: Array, y: Array, theta: float) -> Array:
    e, V = np.linalg.eigh(X.T @ X)
    z = V.T @ X.T @ y
    low, high = 0.0, np.linalg.norm(z) / np.sqrt(theta)
    for _ in range(100):
        lam = (low + high) / 2
        low, high = (lam, high) if np.sum((z / (e + lam)) ** 2) > theta else (low, lam)
    return np.asarray(V @ (z / (e + high)))
