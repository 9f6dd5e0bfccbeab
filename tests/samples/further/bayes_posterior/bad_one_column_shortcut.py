import numpy as np


def bayes_posterior(X, y, alpha, beta):
    d = X.shape[1]
    if d == 1:
        cov = 1 / (alpha + X.T @ X)
    else:
        cov = np.linalg.inv(alpha * np.eye(d) + beta * X.T @ X)
    return beta * cov @ X.T @ y, cov
