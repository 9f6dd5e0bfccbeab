import numpy as np


def bayes_posterior(X, y, alpha, beta):
    J = np.eye(X.shape[1]) * alpha
    h = np.zeros(X.shape[1])
    for x, t in zip(X, y):
        J += beta * np.outer(x, x)
        h += beta * t * x
    return np.linalg.solve(J, h), np.linalg.inv(J)
