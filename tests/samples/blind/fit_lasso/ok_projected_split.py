import numpy as np
from scipy.linalg import svdvals

def fit_lasso(X, y, lam):
    G, b = X.T @ X, X.T @ y
    eta = 0.5 / svdvals(X)[0] ** 2
    pos = np.zeros_like(b)
    neg = np.zeros_like(b)
    for _ in range(12000):
        g = G @ (pos - neg) - b
        p = np.maximum(pos - eta * (lam + g), 0)
        q = np.maximum(neg - eta * (lam - g), 0)
        change = np.abs(p - pos).sum() + np.abs(q - neg).sum()
        pos, neg = p, q
        if change <= 1e-12 * (pos.sum() + neg.sum()):
            break
    return pos - neg
