import numpy as np
from statistics import fmean


def bounds(n, k):
    q, r = divmod(n, k)
    for i in range(k):
        yield i * q + min(i, r), (i + 1) * q + min(i + 1, r)


def score(X, y, lam, a, b):
    U, s, Vt = np.linalg.svd(np.r_[X[:a], X[b:]], full_matrices=False)
    w = Vt.T @ (s / (s * s + lam) * (U.T @ np.r_[y[:a], y[b:]]))
    return fmean((y[a:b] - X[a:b] @ w) ** 2)


def kfold_cv(X, y, lam, k=5):
    return fmean(score(X, y, lam, a, b) for a, b in bounds(len(y), k))
