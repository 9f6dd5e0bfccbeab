import numpy as np


def loocv(X, y, lam):
    n, d = X.shape
    M = np.eye(n) - X @ np.linalg.solve(X.T @ X + lam * np.eye(d), X.T)
    r = np.diag(1 / np.diag(M)) @ (M @ y)
    return r @ r / n
