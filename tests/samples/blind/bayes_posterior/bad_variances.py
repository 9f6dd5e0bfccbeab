import numpy as np


def bayes_posterior(X, y, alpha, beta):
    cov = np.linalg.inv(np.eye(X.shape[1]) / alpha + X.T @ X / beta)
    mean = cov @ X.T @ y / beta
    return mean, cov
