import numpy as np


def ridge_expected_mse(X, w, sigma, lam):
    A = X.T @ X + lam * np.eye(len(w))
    var = sigma ** 2 * np.sum(np.linalg.solve(A, X.T) ** 2)
    bias = lam * np.linalg.solve(A, w)
    print("var", var, "bias2", bias @ bias)
    return var + bias @ bias
