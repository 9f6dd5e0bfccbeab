import numpy as np

from autograder import Array, exercise


@exercise
def predictive(X_new: Array, mean: Array, cov: Array, beta: float) -> tuple[Array, Array]:
    return X_new @ mean, 1 / beta + np.sum(X_new @ cov * X_new, axis=1)
