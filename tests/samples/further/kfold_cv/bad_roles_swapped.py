import numpy as np


def kfold_cv(X, y, lam, k):
    out = []
    for f in np.array_split(np.arange(len(y)), k):
        w = np.linalg.solve(X[f].T @ X[f] + lam * np.eye(X.shape[1]), X[f].T @ y[f])
        out.append(np.mean(np.delete(y - X @ w, f) ** 2))
    return np.mean(out)
