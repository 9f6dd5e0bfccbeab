import numpy as np


def kfold_cv(X, y, lam, k):
    w = fit_ridge(X, y, lam)
    squares = (X @ w - y) ** 2
    return np.mean([part.mean() for part in np.array_split(squares, k)])
