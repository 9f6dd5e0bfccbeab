import numpy as np

from autograder import Array, exercise


@exercise
def mse(y: Array, y_pred: Array) -> float:
    return float(np.mean((y - y_pred) ** 2))
