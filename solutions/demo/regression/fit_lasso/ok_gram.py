import numpy as np


def fit_lasso(X, y, lam):
    G, b = X.T @ X, X.T @ y
    w = np.zeros(len(b))
    for sweep in range(1000):
        old = w.copy()
        for j in range(len(w)):
            rho = b[j] - G[j] @ w + G[j, j] * w[j]
            if rho > lam:
                w[j] = (rho - lam) / G[j, j]
            elif rho < -lam:
                w[j] = (rho + lam) / G[j, j]
            else:
                w[j] = 0
        if np.linalg.norm(w - old) < 1e-7:
            break
    return w
