import numpy as np
import pandas as pd


def select_lambda(X, y, lams, k):
    rows = []
    for fold in np.array_split(np.arange(len(y)), k):
        keep = ~np.isin(np.arange(len(y)), fold)
        for lam in lams:
            A = np.vstack([X[keep], np.sqrt(lam) * np.eye(X.shape[1])])
            w = np.linalg.lstsq(A, np.r_[y[keep], np.zeros(X.shape[1])], rcond=None)[0]
            rows.append({"lam": lam, "error": np.mean((X[fold] @ w - y[fold]) ** 2)})
    return pd.DataFrame(rows).groupby("lam")["error"].mean().idxmin()
