import numpy as np


def kfold_cv(X, y, lam, k):
    n, d = X.shape
    out = []
    for i in range(k):
        val = np.arange(i * n // k, (i + 1) * n // k)
        tr = np.setdiff1d(np.arange(n), val)
        w = np.linalg.solve(X[tr].T @ X[tr] + lam * np.eye(d), X[tr].T @ y[tr])
        out.append(np.mean((y[val] - X[val] @ w) ** 2))
    return np.mean(out)
