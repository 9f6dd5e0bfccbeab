import numpy as np


def bayes_posterior(X, y, alpha, beta):
    Li = np.linalg.inv(np.linalg.cholesky(alpha * np.eye(X.shape[1]) + beta * X.T @ X))
    cov = Li @ Li.T
    return beta * cov @ X.T @ y, cov
