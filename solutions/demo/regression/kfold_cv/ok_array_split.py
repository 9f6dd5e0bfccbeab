import numpy as np


def kfold_cv(X, y, lam, k):
    errors = []
    for fold in np.array_split(np.arange(len(y)), k):
        w = fit_ridge(np.delete(X, fold, axis=0), np.delete(y, fold), lam)
        errors.append(np.mean((X[fold] @ w - y[fold]) ** 2))
    return np.mean(errors)
