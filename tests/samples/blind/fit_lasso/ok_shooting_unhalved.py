import numpy as np


def fit_lasso(X, y, lam):
    XX2 = 2 * X.T @ X
    Xy2 = 2 * X.T @ y
    penalty = 2 * lam
    w = np.zeros(len(Xy2))
    for sweep in range(1000):
        before = w.copy()
        for j in range(len(w)):
            a = XX2[j, j]
            c = Xy2[j] - XX2[j] @ w + a * w[j]
            if c < -penalty:
                w[j] = (c + penalty) / a
            elif c > penalty:
                w[j] = (c - penalty) / a
            else:
                w[j] = 0
        if np.max(np.abs(w - before)) < 1e-6:
            break
    return list(w)
