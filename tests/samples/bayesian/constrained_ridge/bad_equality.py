import numpy as np
from scipy.optimize import minimize


def constrained_ridge(X, y, theta):
    budget = {"type": "eq", "fun": lambda w: theta - w @ w}
    start = np.linalg.lstsq(X, y, rcond=None)[0]
    return minimize(lambda w: np.sum((X @ w - y) ** 2), start, constraints=budget).x
