import numpy as np

from autograder import Array, exercise


@exercise
def log_likelihood(X: Array, y: Array, w: Array, sigma: float) -> float:
    return float(-0.5 * np.sum(np.log(2 * np.pi * sigma**2) + ((y - X @ w) / sigma) ** 2))
