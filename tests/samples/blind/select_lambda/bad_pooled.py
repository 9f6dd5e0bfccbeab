import numpy as np


def select_lambda(X, y, lams, k):
    errors = []
    for lam in lams:
        pred = np.empty(len(y))
        for val in np.array_split(np.arange(len(y)), k):
            A, b = np.delete(X, val, 0), np.delete(y, val)
            pred[val] = X[val] @ np.linalg.solve(A.T @ A + lam * np.eye(X.shape[1]), A.T @ b)
        errors.append(np.mean((pred - y) ** 2))
    return lams[int(np.argmin(errors))]
