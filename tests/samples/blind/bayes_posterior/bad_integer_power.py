import numpy as np


def bayes_posterior(X, y, alpha, beta):
    prior_cov = np.diag(np.full(X.shape[1], alpha) ** -1)
    S = np.linalg.inv(np.linalg.inv(prior_cov) + beta * X.T @ X)
    m = beta * S @ X.T @ y
    return m, S
