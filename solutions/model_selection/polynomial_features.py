import numpy as np

from autograder import Array, exercise


@exercise
def polynomial_features(x: Array, degree: int) -> Array:
    return np.vander(x, degree + 1, increasing=True)
