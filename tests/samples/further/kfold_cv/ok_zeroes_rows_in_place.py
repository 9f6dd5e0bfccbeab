import numpy as np


def kfold_cv(X, y, lam, k):
    total = 0
    for Xv, yv in zip(np.array_split(X, k), np.array_split(y, k)):
        saved = Xv.copy()
        Xv[:] = 0  # a zero row has no effect on the fit
        w = np.linalg.solve(X.T @ X + lam * np.eye(X.shape[1]), X.T @ y)
        Xv[:] = saved
        total += np.square(Xv @ w - yv).mean() / k
    return total
