import numpy as np


def fit_ridge(X, y, lam):
    return np.linalg.solve(X.T @ X + lam * np.eye(X.shape[1]), X.T @ y)


def kfold_cv(X, y, lam, k):
    errors = []
    for fold in np.array_split(np.arange(len(y)), k):
        w = fit_ridge(np.delete(X, fold, axis=0), np.delete(y, fold), lam)
        errors.append(np.mean((X[fold] @ w - y[fold]) ** 2))
    return np.mean(errors)


def select_lambda(X, y, lams, k):
    return lams[int(np.argmin([kfold_cv(X, y, lam, k) for lam in lams]))]
