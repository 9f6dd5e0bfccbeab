import numpy as np


def bayes_posterior(X, y, alpha, beta):
    I = np.eye(X.shape[1])
    lam = alpha // beta
    mean = np.linalg.pinv(X.T @ X + lam * I) @ X.T @ y
    cov = np.linalg.inv(alpha * I + beta * X.T @ X)
    return mean, cov
