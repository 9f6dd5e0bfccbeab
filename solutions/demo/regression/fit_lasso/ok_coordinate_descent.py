import numpy as np


def soft_threshold(z, t):
    return np.sign(z) * max(abs(z) - t, 0.0)


def fit_lasso(X, y, lam):
    w = np.zeros(X.shape[1])
    for _ in range(1000):
        before = w.copy()
        for j in range(len(w)):
            partial = y - X @ w + X[:, j] * w[j]
            w[j] = soft_threshold(X[:, j] @ partial, lam) / (X[:, j] @ X[:, j])
        if np.max(np.abs(w - before)) < 1e-6:
            break
    return w
