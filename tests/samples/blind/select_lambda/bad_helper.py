import numpy as np


def ridge(X, y, lam):
    n, d = X.shape
    return np.linalg.solve(X.T @ X / n + lam * np.eye(d), X.T @ y / n)

def select_lambda(X, y, lams, k):
    def score(lam):
        return np.mean([
            np.mean((X[v] @ ridge(np.delete(X, v, 0), np.delete(y, v), lam) - y[v]) ** 2)
            for v in np.array_split(np.arange(len(y)), k)
        ])
    return min(lams, key=score)
