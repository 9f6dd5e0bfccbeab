import numpy as np


def cv(X, y, lam, k):
    out = 0
    for val in np.array_split(np.arange(len(y)), k):
        A, b = np.delete(X, val, 0), np.delete(y, val)
        w = np.linalg.solve(A.T @ A + lam * np.eye(X.shape[1]), A.T @ b)
        out += np.mean((X[val] @ w - y[val]) ** 2) / k
    return out

def select_lambda(X, y, lams, k):
    curve = [cv(X, y, lam, k) for lam in sorted(lams)]
    return lams[np.argmin(curve)]
