import numpy as np

from autograder import Array, exercise


@exercise
def bias_variance(predictions: Array, truth: Array) -> tuple[float, float]:
    bias = predictions.mean(axis=0) - truth
    return float(np.mean(bias**2)), float(np.mean(predictions.var(axis=0)))
