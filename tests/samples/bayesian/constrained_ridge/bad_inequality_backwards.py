import numpy as np
from scipy.optimize import minimize


def constrained_ridge(X, y, theta):
    budget = {"type": "ineq", "fun": lambda w: w @ w - theta}
    return minimize(lambda w: np.sum((X @ w - y) ** 2), np.ones(X.shape[1]), constraints=budget).x
