import numpy as np


def make_psd(S):
    return (S + S.T) / 2 + 1e-8 * np.eye(len(S))


def bayes_posterior(X, y, alpha, beta):
    S = np.linalg.inv(alpha * np.eye(X.shape[1]) + beta * X.T @ X)
    return beta * S @ X.T @ y, make_psd(S)
