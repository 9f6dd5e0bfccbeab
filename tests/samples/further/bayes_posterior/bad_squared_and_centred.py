import numpy as np


def bayes_posterior(X, y, alpha, beta):
    S = np.linalg.inv(alpha**2 * np.eye(X.shape[1]) + beta**2 * X.T @ X)
    return beta**2 * S @ X.T @ (y - y.mean()), S
