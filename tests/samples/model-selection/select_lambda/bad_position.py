import numpy as np


def select_lambda(X, y, lams, k):
    n, d = X.shape
    scores = []
    for lam in lams:
        errors = []
        for fold in np.array_split(np.arange(n), k):
            A, b = np.delete(X, fold, axis=0), np.delete(y, fold)
            w = np.linalg.solve(A.T @ A + lam * np.eye(d), A.T @ b)
            errors.append(np.mean((X[fold] @ w - y[fold]) ** 2))
        scores.append(np.mean(errors))
    return np.argmin(scores)
