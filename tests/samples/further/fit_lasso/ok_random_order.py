import numpy as np


def fit_lasso(X, y, lam):
    rng = np.random.default_rng()
    w, r = np.zeros(X.shape[1]), y.copy()
    for _ in range(10000):
        before = w.copy()
        for j in rng.permutation(len(w)):
            x = X[:, j]
            r += x * w[j]
            c = x @ r
            w[j] = np.sign(c) * max(abs(c) - lam, 0) / (x @ x)
            r -= x * w[j]
        if abs(w - before).max() <= 1e-11 * abs(w).max():
            break
    return w
