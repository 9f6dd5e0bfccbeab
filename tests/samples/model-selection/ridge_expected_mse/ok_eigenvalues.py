import numpy as np


def ridge_expected_mse(X, w, sigma, lam):
    G = X.T @ X
    e = np.linalg.eigvalsh(G)
    shift = np.linalg.solve(G + lam * np.eye(len(w)), w)
    return sigma ** 2 * np.sum(e / (e + lam) ** 2) + lam ** 2 * shift @ shift
