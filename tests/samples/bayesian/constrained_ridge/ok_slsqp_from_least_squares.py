import numpy as np
from scipy.optimize import minimize


def constrained_ridge(X, y, theta):
    start = np.linalg.lstsq(X, y, rcond=None)[0]
    budget = {"type": "ineq", "fun": lambda w: np.sqrt(theta) - np.linalg.norm(w)}
    loss = lambda w: 0.5 * np.mean((X @ w - y) ** 2)
    return minimize(loss, start, method="SLSQP", constraints=[budget]).x
