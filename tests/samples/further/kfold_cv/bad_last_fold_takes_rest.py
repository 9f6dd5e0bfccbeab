import numpy as np


def kfold_cv(X, y, lam, k):
    n, d = X.shape
    size, total = n // k, 0
    for i in range(k):
        a, b = i * size, n if i == k - 1 else (i + 1) * size
        A, t = np.vstack([X[:a], X[b:]]), np.hstack([y[:a], y[b:]])
        w = np.linalg.solve(A.T @ A + lam * np.eye(d), A.T @ t)
        total += np.mean((y[a:b] - X[a:b] @ w) ** 2)
    return total / k
