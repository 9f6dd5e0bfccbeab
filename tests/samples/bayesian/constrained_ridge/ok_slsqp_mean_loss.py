import numpy as np
from scipy.optimize import minimize


def constrained_ridge(X, y, theta):
    budget = {"type": "ineq", "fun": lambda w: theta - w @ w, "jac": lambda w: -2 * w}
    return minimize(
        lambda w: np.mean((X @ w - y) ** 2), np.zeros(X.shape[1]), constraints=budget,
        jac=lambda w: 2 * X.T @ (X @ w - y) / len(y),
    ).x
