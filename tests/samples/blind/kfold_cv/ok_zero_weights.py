import numpy as np
from scipy.linalg import cho_factor, cho_solve

def kfold_cv(X, y, lam, k):
    n, d = X.shape
    q, r = divmod(n, k)
    edges = [i * q + min(i, r) for i in range(k + 1)]
    total = 0.0
    for a, b in zip(edges, edges[1:]):
        weight = np.ones(n)
        weight[a:b] = 0
        XtW = X.T * weight
        w = cho_solve(cho_factor(XtW @ X + lam * np.eye(d)), XtW @ y)
        total += np.average((X @ w - y) ** 2, weights=1 - weight)
    return total / k
