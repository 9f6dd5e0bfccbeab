import numpy as np


def kfold_cv(X, y, lam, n_folds):
    n, d = X.shape
    sizes = np.full(n_folds, n // n_folds)
    sizes[: n % n_folds] += 1
    ids = np.repeat(np.arange(n_folds), sizes)
    train = (ids != np.arange(n_folds)[:, None]).astype(float)
    XtM = X.T[None] * train[:, None, :]
    W = np.linalg.solve(XtM @ X + lam * np.eye(d), (XtM @ y)[..., None])[..., 0]
    se = (np.sum(X * W[ids], axis=1) - y) ** 2
    return float(np.mean(np.bincount(ids, se) / sizes))
