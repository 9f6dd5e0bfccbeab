import numpy as np
import math
import statistics

def folds(n, k):
    start = 0
    while k:
        size = math.ceil((n - start) / k)
        yield range(start, start + size)
        start += size
        k -= 1


def kfold_cv(X, y, lam, k):
    errors = []
    for fold in folds(len(X), k):
        train = [i for i in range(len(X)) if i not in fold]
        U, s, Vt = np.linalg.svd(X[train], full_matrices=False)
        w = Vt.T @ (s * (U.T @ y[train]) / (s * s + lam))
        errors.append(statistics.fmean((X[i] @ w - y[i]) ** 2 for i in fold))
    return statistics.fmean(errors)
