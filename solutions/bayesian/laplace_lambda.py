from autograder import exercise


@exercise
def laplace_lambda(sigma: float, b: float) -> float:
    return sigma**2 / b
