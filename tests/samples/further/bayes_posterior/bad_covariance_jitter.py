import numpy as np


def bayes_posterior(X, y, alpha, beta):
    I = np.eye(X.shape[1])
    S = np.linalg.inv(alpha * I + beta * X.T @ X)
    return beta * S @ X.T @ y, (S + S.T) / 2 + 1e-8 * I
