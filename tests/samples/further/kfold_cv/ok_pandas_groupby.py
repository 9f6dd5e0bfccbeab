import numpy as np
import pandas as pd


def kfold_cv(X, y, lam, k):
    df = pd.DataFrame({"fold": np.sort(np.arange(len(y)) % k), "sq": 0.0})
    for f, part in df.groupby("fold"):
        m = (df.fold != f).to_numpy()
        w = np.linalg.solve(X[m].T @ X[m] + lam * np.eye(X.shape[1]), X[m].T @ y[m])
        df.loc[part.index, "sq"] = (y[~m] - X[~m] @ w) ** 2
    return df.groupby("fold").sq.mean().mean()
