import numpy as np
from scipy.optimize import minimize


def constrained_ridge(X, y, theta):
    w = np.linalg.lstsq(X, y, rcond=None)[0]
    if w @ w <= theta:
        return w
    return minimize(
        lambda w: 0.5 * np.sum((X @ w - y) ** 2), w * np.sqrt(theta / (w @ w)), method="SLSQP",
        constraints={"type": "eq", "fun": lambda w: w @ w - theta},
        options={"ftol": 1e-12, "maxiter": 1000},
    ).x
