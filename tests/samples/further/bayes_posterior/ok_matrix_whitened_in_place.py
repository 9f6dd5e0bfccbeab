import numpy as np


def bayes_posterior(X, y, alpha, beta):
    X *= np.sqrt(beta)
    y *= np.sqrt(beta)
    M = np.matrix(X)
    cov = (M.T * M + alpha * np.eye(M.shape[1])).I
    return cov * (M.T * np.matrix(y).T), cov
