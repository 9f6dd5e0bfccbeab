import numpy as np


def kfold_cv(X, y, lam, k):
    n, d = X.shape
    fold_of = np.repeat(np.arange(k), [n // k + (i < n % k) for i in range(k)])
    scores = np.zeros(k)
    for i in range(k):
        train = fold_of != i
        w = np.linalg.solve(X[train].T @ X[train] + lam * np.eye(d), X[train].T @ y[train])
        scores[i] = ((X[~train] @ w - y[~train]) ** 2).mean()
    return scores.mean()
