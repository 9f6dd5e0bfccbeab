import numpy as np


def select_lambda(X, y, lams, k):
    best, best_err = None, np.inf
    errs = []
    for lam in lams:
        for val in np.array_split(np.arange(len(y)), k):
            A, b = np.delete(X, val, 0), np.delete(y, val)
            w = np.linalg.solve(A.T @ A + lam * np.eye(X.shape[1]), A.T @ b)
            errs.append(np.mean((X[val] @ w - y[val]) ** 2))
        if np.mean(errs) < best_err:
            best, best_err = lam, np.mean(errs)
    return best
