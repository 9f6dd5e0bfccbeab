import numpy as np
import pandas as pd

def fit_ridge(X, y, lam):
    return np.linalg.solve(X.T @ X + lam * np.eye(X.shape[1]), X.T @ y)


def kfold_cv(X, y, lam, k):
    fold = np.sort(np.arange(len(y)) % k)
    pred = np.empty(len(y))
    for f in range(k):
        held = fold == f
        pred[held] = X[held] @ fit_ridge(X[~held], y[~held], lam)
    return pd.DataFrame({"fold": fold, "se": (pred - y) ** 2}).groupby("fold")["se"].mean().mean()
