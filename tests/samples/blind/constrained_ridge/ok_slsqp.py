import numpy as np
from scipy.optimize import minimize

def constrained_ridge(X, y, theta):
    ols = np.linalg.pinv(X) @ y
    if ols @ ols <= theta:
        return ols
    A = X * np.sqrt(theta)
    u0 = ols / np.linalg.norm(ols)
    scale = np.sum((A @ u0 - y) ** 2)
    res = minimize(
        lambda u: np.sum((A @ u - y) ** 2) / scale, u0,
        jac=lambda u: 2 * A.T @ (A @ u - y) / scale,
        constraints={"type": "ineq", "fun": lambda u: 1 - u @ u, "jac": lambda u: -2 * u},
        method="SLSQP", options={"ftol": 1e-12, "maxiter": 1000},
    )
    return np.sqrt(theta) * res.x / max(1, np.linalg.norm(res.x))
