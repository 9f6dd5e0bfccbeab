import numpy as np


def constrained_ridge(X, y, theta):
    G, b, I = X.T @ X, X.T @ y, np.eye(X.shape[1])
    w = np.linalg.solve(G, b)
    if w @ w <= theta:
        return w
    low, high = 0.0, 1.0
    while np.sum(np.linalg.solve(G + high * I, b) ** 2) > theta:
        high *= 2
    for _ in range(50):
        lam = (low + high) / 2
        w = np.linalg.solve(G + lam * I, b)
        if w @ w > theta:
            low = lam
        else:
            high = lam
    return w
