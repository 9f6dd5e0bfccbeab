import numpy as np


def fit_lasso(X, y, lam, sweeps=1000, tol=1e-8):
    d = X.shape[1]
    norms = (X**2).sum(axis=0)
    w, r = np.zeros(d), y.copy()
    for _ in range(sweeps):
        moved = 0.0
        for j in range(d):
            rho = X[:, j] @ r + norms[j] * w[j]
            new = np.sign(rho) * max(abs(rho) - lam, 0) / norms[j]
            r -= (new - w[j]) * X[:, j]
            moved = max(moved, abs(new - w[j]))
            w[j] = new
        if moved < tol:
            break
    return w
