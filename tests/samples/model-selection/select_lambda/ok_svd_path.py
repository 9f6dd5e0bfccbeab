import numpy as np


def select_lambda(X, y, lams, k):
    grid = np.sort(np.array(lams, dtype=float))
    total = np.zeros(len(grid))
    for fold in np.array_split(np.arange(len(y)), k):
        U, s, Vt = np.linalg.svd(np.delete(X, fold, 0), full_matrices=False)
        W = Vt.T @ ((s * (U.T @ np.delete(y, fold)))[:, None] / (s[:, None] ** 2 + grid))
        total += ((X[fold] @ W - y[fold, None]) ** 2).mean(axis=0)
    return grid[total.argmin()]
