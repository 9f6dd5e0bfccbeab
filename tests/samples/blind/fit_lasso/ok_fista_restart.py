import numpy as np


def fit_lasso(X, y, lam, max_iter=6000):
    step = 1 / np.linalg.norm(X, 2) ** 2
    w = np.zeros(X.shape[1])
    v, t = w.copy(), 1.0
    for _ in range(max_iter):
        z = v - step * (X.T @ (X @ v - y))
        new = z - np.clip(z, -step * lam, step * lam)
        if np.linalg.norm(new - v) <= 1e-12 * np.linalg.norm(new):
            return new
        if (v - new) @ (new - w) > 0:
            t = 1.0
        t_next = (1 + np.sqrt(1 + 4 * t * t)) / 2
        v = new + (t - 1) / t_next * (new - w)
        w, t = new, t_next
    return w
