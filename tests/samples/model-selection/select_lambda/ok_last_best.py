import numpy as np


def select_lambda(X, y, lams, k):
    n, d = X.shape
    best, best_error = None, float("inf")
    for lam in lams:
        start, error = 0, 0
        for j in range(k):
            stop = start + n // k + (j < n % k)
            A, b = np.vstack([X[:start], X[stop:]]), np.r_[y[:start], y[stop:]]
            w = np.linalg.inv(A.T @ A + lam * np.eye(d)) @ A.T @ b
            error += np.mean((y[start:stop] - X[start:stop] @ w) ** 2) / k
            start = stop
        if error <= best_error:
            best, best_error = lam, error
    return best
