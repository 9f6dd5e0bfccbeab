import numpy as np


def select_lambda(X, y, lams, k):
    n = len(y)
    table = np.zeros((k, len(lams)))
    start = 0
    for j in range(k):
        stop = start + n // k + (j < n % k)
        keep = np.r_[0:start, stop:n]
        U, s, Vt = np.linalg.svd(X[keep], full_matrices=False)
        for c, lam in enumerate(lams):
            w = Vt.T @ (s / (s * s + lam) * (U.T @ y[keep]))
            table[j, c] = np.mean((X[start:stop] @ w - y[start:stop]) ** 2)
        start = stop
    print(table.mean(0))
    return np.array(lams)[table.mean(0).argmin()]
