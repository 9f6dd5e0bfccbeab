import numpy as np


def kfold_cv(X, y, lam, k):
    rows = np.arange(len(y))
    rmse = []
    for test in np.array_split(rows, k):
        train = ~np.isin(rows, test)
        w = fit_ridge(X[train], y[train], lam)
        rmse.append(np.sqrt(np.mean((X[test] @ w - y[test]) ** 2)))
    return np.mean(rmse)
