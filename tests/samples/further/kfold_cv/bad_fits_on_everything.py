import numpy as np


def kfold_cv(X, y, lam, k):
    w = np.linalg.solve(X.T @ X + lam * np.eye(X.shape[1]), X.T @ y)
    return np.mean([np.mean(r**2) for r in np.array_split(y - X @ w, k)])
