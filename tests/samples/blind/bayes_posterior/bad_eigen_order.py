import numpy as np


def bayes_posterior(X, y, alpha, beta):
    d = X.shape[1]
    _, V = np.linalg.eigh(X.T @ X)
    s = np.linalg.svd(X, compute_uv=False)
    e = np.pad(s ** 2, (0, d - len(s)))
    cov = V @ np.diag(1 / (alpha + beta * e)) @ V.T
    return beta * cov @ X.T @ y, cov
