import numpy as np
from scipy.optimize import NonlinearConstraint, minimize


def constrained_ridge(X, y, theta):
    budget = NonlinearConstraint(lambda w: w @ w, -np.inf, theta, jac=lambda w: 2 * w[None])
    return minimize(
        lambda w: np.sum((X @ w - y) ** 2), np.zeros(X.shape[1]), method="trust-constr",
        jac=lambda w: 2 * X.T @ (X @ w - y), constraints=[budget],
    ).x
