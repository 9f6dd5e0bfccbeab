import numpy as np


def kfold_cv(X, y, lam, k):
    scores = []
    for val in np.array_split(np.arange(len(y)), k):
        A, b = np.delete(X, val, 0), np.delete(y, val)
        w = np.linalg.solve(A.T @ A + lam * np.eye(X.shape[1]), A.T @ b)
        scores.append(np.mean((X[val] @ w - y[val]) ** 2))
    return np.mean(scores)

def select_lambda(X, y, lams, k):
    return min(lams, key=lambda lam: kfold_cv(X, y, lam, k))
