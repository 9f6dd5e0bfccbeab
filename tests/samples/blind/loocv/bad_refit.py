import numpy as np


def loocv(X, y, lam):
    errs = []
    for i in range(len(y)):
        A, b = np.delete(X, i, axis=0), np.delete(y, i)
        w = np.linalg.inv(A.T @ A + lam * np.eye(X.shape[1])) @ A.T @ b
        errs.append((y[i] - X[i] @ w) ** 2)
    return np.mean(errs)
