import numpy as np


def kfold_cv(X, y, lam, k):
    size = len(y) // k
    errors = []
    for i in range(k):
        held_out = np.arange(i * size, (i + 1) * size)
        train = np.setdiff1d(np.arange(len(y)), held_out)
        w = fit_ridge(X[train], y[train], lam)
        errors.append(np.mean((y[held_out] - X[held_out] @ w) ** 2))
    return sum(errors) / k
