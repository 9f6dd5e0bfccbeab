import numpy as np


def bayes_posterior(X, y, alpha, beta):
    cov = np.linalg.inv(alpha * np.eye(X.shape[1]) + beta * (X.T @ X))
    mean = beta * cov * (X.T @ y)
    return mean, cov
