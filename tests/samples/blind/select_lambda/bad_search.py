import numpy as np


def select_lambda(X, y, lams, k):
    best, lowest = lams[0], 1e6
    folds = np.array_split(np.arange(len(y)), k)
    for lam in lams:
        err = 0
        for val in folds:
            A, b = np.delete(X, val, 0), np.delete(y, val)
            w = np.linalg.solve(A.T @ A + lam * np.eye(X.shape[1]), A.T @ b)
            err += np.mean((X[val] @ w - y[val]) ** 2) / k
        if err < lowest:
            best, lowest = lam, err
    return best
