import numpy as np
from scipy.optimize import minimize


def constrained_ridge(X, y, theta):
    budget = {"type": "ineq", "fun": lambda w: theta - w @ w}
    loss = lambda w: np.sum((X @ w - y) ** 2)
    return minimize(loss, np.zeros(X.shape[1]), method="COBYLA", constraints=budget, tol=1e-6).x
