import numpy as np


def fit_lasso(X, y, lam):
    G, b = X.T @ X, X.T @ y
    L = np.linalg.eigvalsh(G)[-1]
    w = z = np.zeros(len(b))
    t = 1.0
    for _ in range(5000):
        u = z - (G @ z - b) / L
        new = u - np.clip(u, -lam / L, lam / L)
        if (z - new) @ (new - w) > 0:
            t = 1.0
        t_next = (1 + (1 + 4 * t * t) ** 0.5) / 2
        z = new + (t - 1) / t_next * (new - w)
        w, t = new, t_next
    return w.reshape(-1, 1)
