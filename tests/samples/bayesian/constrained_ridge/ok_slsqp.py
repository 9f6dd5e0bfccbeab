import numpy as np
from scipy.optimize import minimize


def constrained_ridge(X, y, theta):
    budget = {"type": "ineq", "fun": lambda w: theta - w @ w}
    return minimize(lambda w: np.sum((X @ w - y) ** 2), np.zeros(X.shape[1]), constraints=budget).x
