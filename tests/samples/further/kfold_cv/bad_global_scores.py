import numpy as np

scores = []


def kfold_cv(X, y, lam, k):
    for val in np.array_split(np.arange(len(y)), k):
        A, b = np.delete(X, val, 0), np.delete(y, val)
        w = np.linalg.solve(A.T @ A + lam * np.eye(A.shape[1]), A.T @ b)
        scores.append(np.mean((y[val] - X[val] @ w) ** 2))
    return np.mean(scores)
