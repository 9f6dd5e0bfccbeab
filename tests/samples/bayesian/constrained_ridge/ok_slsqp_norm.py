import numpy as np
from scipy.optimize import NonlinearConstraint, minimize


def constrained_ridge(X, y, theta):
    budget = NonlinearConstraint(lambda w: w @ w, 0, theta)
    return minimize(lambda w: np.linalg.norm(X @ w - y), np.ones(X.shape[1]), constraints=budget).x
