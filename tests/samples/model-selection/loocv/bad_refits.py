import numpy as np


def loocv(X, y, lam):
    errors = []
    for i in range(len(y)):
        A, b = np.delete(X, i, axis=0), np.delete(y, i)
        w = np.linalg.solve(A.T @ A + lam * np.eye(X.shape[1]), A.T @ b)
        errors.append((y[i] - X[i] @ w) ** 2)
    return np.mean(errors)
