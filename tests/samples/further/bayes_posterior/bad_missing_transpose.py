import numpy as np


def bayes_posterior(X, y, alpha, beta):
    S = np.linalg.inv(alpha * np.eye(X.shape[1]) + beta * X.T @ X)
    return beta * S @ X @ y, S
