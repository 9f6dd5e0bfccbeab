from autograder import Array, exercise

from ..regression.kfold_cv import kfold_cv


@exercise
def select_lambda(X: Array, y: Array, lams: Array, k: int) -> float:
    return float(min(lams, key=lambda lam: kfold_cv(X, y, lam, k)))
