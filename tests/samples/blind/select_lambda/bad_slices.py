import numpy as np


def select_lambda(X, y, lams, k):
    n, d = X.shape
    size = n // k
    results = {}
    for lam in lams:
        errs = []
        for j in range(k):
            mask = np.ones(n, bool)
            mask[j * size:(j + 1) * size] = False
            w = np.linalg.inv(X[mask].T @ X[mask] + lam * np.eye(d)) @ X[mask].T @ y[mask]
            errs.append(np.mean((X[~mask] @ w - y[~mask]) ** 2))
        results[lam] = np.mean(errs)
    return min(results, key=results.get)
