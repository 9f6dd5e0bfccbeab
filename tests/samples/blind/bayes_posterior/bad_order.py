import numpy as np


def bayes_posterior(X, y, alpha, beta):
    S = np.linalg.inv(alpha * np.identity(X.shape[1]) + beta * X.T.dot(X))
    m = beta * S.dot(X.T).dot(y)
    return S, m
