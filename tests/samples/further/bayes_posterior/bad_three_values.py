import numpy as np


def bayes_posterior(X, y, alpha, beta):
    S_inv = alpha * np.eye(X.shape[1]) + beta * X.T @ X
    S = np.linalg.inv(S_inv)
    return beta * S @ X.T @ y, S, S_inv
