import numpy as np


def kfold_cv(X, y, lam, k):
    J = 0
    for val in np.array_split(np.arange(len(y)), k):
        A, b = np.delete(X, val, 0), np.delete(y, val)
        theta = np.linalg.solve(A.T @ A + len(b) * lam * np.eye(A.shape[1]), A.T @ b)
        J += np.sum((X[val] @ theta - y[val]) ** 2) / (2 * len(val))
    return J / k
