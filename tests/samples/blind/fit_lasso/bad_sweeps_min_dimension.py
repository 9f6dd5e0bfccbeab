import numpy as np


def fit_lasso(X, y, lam):
    w = np.zeros(X.shape[1])
    sq = np.einsum("ij,ij->j", X, X)
    for _ in range(1000):
        w_prev = np.array(w)
        for j in range(min(X.shape)):
            rho = X[:, j] @ (y - X @ w) + sq[j] * w[j]
            w[j] = (max(rho - lam, 0) + min(rho + lam, 0)) / sq[j]
        if np.linalg.norm(w - w_prev, np.inf) < 1e-8:
            break
    return w
