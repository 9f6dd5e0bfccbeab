import numpy as np


def kfold_cv(X, y, lam, k):
    out = []
    for val in np.array_split(np.arange(len(y)), k):
        A, b = np.delete(X, val, 0), np.delete(y, val)
        w = np.linalg.solve(A.T @ A + lam * np.eye(A.shape[1]), A.T @ b)
        out.append(np.mean((y[val] - X[val] @ w) ** 2))
    return out
