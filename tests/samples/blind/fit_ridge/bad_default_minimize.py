import numpy as np
from scipy.optimize import minimize

def fit_ridge(X, y, lam):
    def cost(w):
        return 0.5 * np.sum((X @ w - y) ** 2) + 0.5 * lam * np.sum(w ** 2)

    result = minimize(cost, np.zeros(X.shape[1]))
    return result.x
