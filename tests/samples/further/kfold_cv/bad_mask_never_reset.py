import numpy as np


def kfold_cv(X, y, lam, k):
    m = np.ones(len(y), bool)
    total = 0
    for val in np.array_split(np.arange(len(y)), k):
        m[val] = False
        w = np.linalg.solve(X[m].T @ X[m] + lam * np.eye(X.shape[1]), X[m].T @ y[m])
        total += np.mean((y[val] - X[val] @ w) ** 2)
    return total / k
