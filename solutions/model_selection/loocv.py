import numpy as np

from autograder import Array, exercise


@exercise
def loocv(X: Array, y: Array, lam: float) -> float:
    S = np.linalg.solve(X.T @ X + lam * np.eye(X.shape[1]), X.T)
    return float(np.mean(((y - X @ (S @ y)) / (1 - np.sum(X * S.T, axis=1))) ** 2))
