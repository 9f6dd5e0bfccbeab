from autograder import Array, exercise

from ..regression.fit_ridge import fit_ridge


@exercise
def map_estimate(X: Array, y: Array, sigma: float, gamma: float) -> Array:
    return fit_ridge(X, y, sigma**2 / gamma**2)
