import numpy as np


def kfold_cv(X, y, lam, k):
    out = []
    for Xv, yv in zip(np.array_split(X, k), np.array_split(y, k)):
        held = Xv.tolist()
        m = np.array([row not in held for row in X.tolist()])
        w = np.linalg.solve(X[m].T @ X[m] + lam * np.eye(X.shape[1]), X[m].T @ y[m])
        out.append(np.mean((yv - Xv @ w) ** 2))
    return np.mean(out)
