import numpy as np

from autograder import Array, exercise


@exercise
def r2_score(y: Array, y_pred: Array) -> float:
    return float(1 - np.mean((y - y_pred) ** 2) / np.var(y))
