import numpy as np


def loocv(X, y, lam):
    total = 0
    for i in range(len(y)):
        w = np.linalg.solve(X[:i].T @ X[:i] + lam * np.eye(X.shape[1]), X[:i].T @ y[:i])
        total += (y[i] - X[i] @ w) ** 2
    return total / len(y)
